use std::collections::BTreeMap;

use roadlens_source::Severity;
use serde::Serialize;

use crate::Map;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Info {
    pub format: &'static str,
    /// As the file has it; may be empty.
    pub name: String,
    pub revision: Option<String>,
    pub counts: BTreeMap<&'static str, usize>,
    /// For people: where the coordinates come from.
    pub coordinates: String,
    /// For people: what was done with an elevation model.
    pub terrain: Option<String>,
}

impl Info {
    pub(crate) fn new(format: &'static str, counts: Vec<(&'static str, usize)>, coordinates: String) -> Self {
        let counts = counts.into_iter().collect();
        Self { format, name: String::new(), revision: None, counts, coordinates, terrain: None }
    }
}

/// Something that the reader repaired or left out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Finding {
    pub rule: &'static str,
    pub severity: &'static str,
    pub message: String,
    /// Where the map has several.
    pub file: Option<String>,
    pub line: u32,
    pub column: u32,
}

impl Map {
    /// In the order of the file.
    pub fn findings(&self) -> impl ExactSizeIterator<Item = Finding> {
        self.findings.iter().map(|finding| {
            let place = self.source.place(finding.span);
            let severity = match finding.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
            };
            Finding {
                rule: finding.rule,
                severity,
                message: finding.message.clone(),
                file: self.source.file_name(finding.span).map(str::to_owned),
                line: place.line,
                column: place.column,
            }
        })
    }
}
