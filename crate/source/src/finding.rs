use std::cell::RefCell;

use crate::{Place, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Something in the file was left out.
    Error,
    /// Something in the file was repaired or guessed.
    Warning,
}

/// A fault in a map that could still be read.
#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    pub span: Span,
}

/// Collects findings through shared references, so that reading an attribute stays an expression.
#[derive(Debug, Default)]
pub struct Findings(RefCell<Vec<Finding>>);

impl Findings {
    pub fn error(&self, span: Span, rule: &'static str, message: String) {
        self.0.borrow_mut().push(Finding { rule, severity: Severity::Error, message, span });
    }

    pub fn warning(&self, span: Span, rule: &'static str, message: String) {
        self.0.borrow_mut().push(Finding { rule, severity: Severity::Warning, message, span });
    }

    /// In the order of the file.
    pub fn into_sorted(self) -> Vec<Finding> {
        let mut findings = self.0.into_inner();
        findings.sort_by_key(|finding| finding.span.start);
        findings
    }
}

/// Why a file cannot be read at all.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{cause}", place.map(|at| format!("line {}, column {}: ", at.line, at.column)).unwrap_or_default())]
pub struct ReadError {
    pub cause: String,
    pub place: Option<Place>,
}

impl ReadError {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), place: None }
    }

    pub fn at(place: Place, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), place: Some(place) }
    }
}
