use std::{cell::RefCell, collections::HashMap};

use crate::{Place, Rule, Span, rules};

/// Of one rule and severity. Further ones are only counted.
const MAX_ALIKE: usize = 10_000;
/// A message quotes the map, whose values can be of any length.
pub(crate) const MAX_MESSAGE_BYTES: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Something is left out, cannot be driven, or breaks the standard.
    Error,
    /// Something is repaired, or is probably not what was meant.
    Warning,
    /// Rounding, the map's edge, or a usual default.
    Note,
}

impl Severity {
    /// Of a length that should be zero. Nothing where it is too small to mention.
    pub fn of_mismatch(metres: f64) -> Option<Self> {
        let grades = [(0.5, Self::Error), (0.01, Self::Warning), (0.001, Self::Note)];
        grades.into_iter().find(|(limit, _)| metres.abs() > *limit).map(|(_, severity)| severity)
    }

    /// Itself where `matters`, and otherwise a note.
    pub fn only_if(self, matters: bool) -> Self {
        if matters { self } else { Self::Note }
    }
}

/// Where a finding is, in the text and on the map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FindingSite {
    pub span: Span,
    pub position: Option<[f64; 3]>,
    /// The name of what to select.
    pub item: Option<String>,
    /// Along its lane, from a reader that knows no position yet.
    pub s: Option<f64>,
}

impl From<Span> for FindingSite {
    fn from(span: Span) -> Self {
        Self { span, ..Self::default() }
    }
}

/// A fault in a map that could still be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: Rule,
    pub severity: Severity,
    pub message: String,
    pub site: FindingSite,
    /// How many more like it are not listed.
    pub unlisted: usize,
}

#[derive(Clone, Debug, Default)]
struct Collected {
    findings: Vec<Finding>,
    /// How many of a kind there are, and the index of the latest.
    tallies: HashMap<(&'static str, Severity), (usize, usize)>,
}

/// Collects findings through shared references, so that reading an attribute stays an expression.
#[derive(Clone, Debug, Default)]
pub struct Findings(RefCell<Collected>);

impl Findings {
    pub fn report(&self, severity: Severity, site: impl Into<FindingSite>, rule: Rule, mut message: String) {
        let Collected { findings, tallies } = &mut *self.0.borrow_mut();
        let (count, latest) = tallies.entry((rule.id, severity)).or_default();
        if *count == MAX_ALIKE {
            findings[*latest].unlisted += 1;
            return;
        }
        if message.len() > MAX_MESSAGE_BYTES {
            message = format!("{}…", &message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)]);
        }
        (*count, *latest) = (*count + 1, findings.len());
        findings.push(Finding { rule, severity, message, site: site.into(), unlisted: 0 });
    }

    pub fn error(&self, site: impl Into<FindingSite>, rule: Rule, message: String) {
        self.report(Severity::Error, site, rule, message);
    }

    pub fn warning(&self, site: impl Into<FindingSite>, rule: Rule, message: String) {
        self.report(Severity::Warning, site, rule, message);
    }

    pub fn note(&self, site: impl Into<FindingSite>, rule: Rule, message: String) {
        self.report(Severity::Note, site, rule, message);
    }

    /// Lets `place` fill in the sites that have no position yet. It gets them in the order of the file.
    pub fn place(&self, place: impl FnOnce(&mut [&mut FindingSite])) {
        let findings = &mut self.0.borrow_mut().findings;
        let sites = findings.iter_mut().map(|finding| &mut finding.site);
        let mut sites: Vec<_> = sites.filter(|site| site.position.is_none()).collect();
        sites.sort_by_key(|site| site.span.start);
        place(&mut sites);
    }

    /// In the order of the file, each once.
    pub fn into_sorted(self) -> Vec<Finding> {
        let mut findings = self.0.into_inner().findings;
        findings.sort_by(|a, b| {
            (a.site.span.start, a.severity, &a.message).cmp(&(b.site.span.start, b.severity, &b.message))
        });
        findings.dedup();
        findings
    }
}

/// Why a file cannot be read at all.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{cause}", place.map(|at| format!("line {}, column {}: ", at.line, at.column)).unwrap_or_default())]
pub struct ReadError {
    pub rule: Rule,
    pub cause: String,
    pub place: Option<Place>,
}

impl ReadError {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { rule: rules::UNREADABLE, cause: cause.into(), place: None }
    }

    pub fn at(place: Place, cause: impl Into<String>) -> Self {
        Self { place: Some(place), ..Self::new(cause) }
    }

    pub fn under(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }
}
