//! Findings with their lines and columns, as the command and the page give them.

use roadlens_source::{FindingSite, Findings, ReadError, Source, Span};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Finding {
    /// The file is named only where the map has several.
    pub file: Option<String>,
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    pub line: u32,
    pub column: u32,
    pub position: Option<[f64; 3]>,
    /// The finding is on the lane or other item with this name.
    pub item: Option<String>,
    /// This many more of its rule and severity are not listed.
    pub unlisted: usize,
    #[serde(skip)]
    pub span: Span,
}

impl From<ReadError> for Finding {
    fn from(ReadError { rule, cause, place }: ReadError) -> Self {
        let (line, column) = place.map_or((1, 1), |place| (place.line, place.column));
        let (file, position, item, unlisted, span) = Default::default();
        Self {
            file,
            rule: rule.id,
            severity: Severity::Error,
            message: cause,
            line,
            column,
            position,
            item,
            unlisted,
            span,
        }
    }
}

/// The findings come in the order of the file.
pub fn describe(findings: Findings, source: &Source) -> Vec<Finding> {
    let describe = |roadlens_source::Finding { rule, severity, message, site, unlisted }| {
        let FindingSite { span, position, item, .. } = site;
        let (file, place) = (source.file_name(span).map(str::to_owned), source.place(span));
        let severity = match severity {
            roadlens_source::Severity::Error => Severity::Error,
            roadlens_source::Severity::Warning => Severity::Warning,
            roadlens_source::Severity::Note => Severity::Note,
        };
        let (line, column) = (place.line, place.column);
        Finding { file, rule: rule.id, severity, message, line, column, position, item, unlisted, span }
    };
    findings.into_sorted().into_iter().map(describe).collect()
}
