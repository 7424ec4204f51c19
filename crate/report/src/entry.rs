use std::collections::HashMap;

use glam::DVec3;
use roadlens_check::Finding;
use roadlens_diff::Change;
use roadlens_geometry::rounded;
use roadlens_source::{Source, Span};
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

/// A quote has at most this much of its element.
const MAX_LINES: usize = 6;
const MAX_CHARACTERS_PER_LINE: usize = 400;

/// The start of an element in a map's text.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Quote {
    pub file: String,
    pub line: u32,
    pub text: String,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ReportEntry"))]
pub struct Entry {
    /// This is a finding's severity, or the kind of a change.
    pub kind: String,
    /// This is a finding's rule, or what sort of thing has changed.
    pub topic: String,
    pub message: String,
    /// This names an item of the map that the report is about.
    pub item: Option<String>,
    pub position: Option<[f64; 3]>,
    /// A change quotes the old version, and then the new one.
    pub quotes: Vec<Quote>,
    pub comment: String,
    /// These lines show where a changed item was.
    #[serde(skip)]
    pub earlier: Vec<Vec<DVec3>>,
    /// This many entries before it say the same of the same item.
    #[serde(skip)]
    pub repeat: usize,
}

impl Quote {
    /// `name` stands for the file of a map that has only one.
    pub fn new(source: &Source, span: Span, name: &str) -> Self {
        let (file, line) = (source.file_name(span).unwrap_or(name).into(), source.place(span).line);
        Self { file, line, text: source.start_of(span, MAX_LINES * MAX_CHARACTERS_PER_LINE) }
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = String> {
        self.text.lines().take(MAX_LINES).map(|line| line.trim().chars().take(MAX_CHARACTERS_PER_LINE).collect())
    }
}

impl Entry {
    pub fn of_finding(finding: &Finding, quotes: Vec<Quote>) -> Self {
        Self {
            kind: finding.severity.name().into(),
            topic: finding.rule.into(),
            message: finding.message.clone(),
            item: finding.item.clone(),
            position: finding.position,
            quotes,
            comment: String::new(),
            earlier: Vec::new(),
            repeat: 0,
        }
    }

    pub fn of_change(change: &Change, quotes: Vec<Quote>, earlier: Vec<Vec<DVec3>>) -> Self {
        Self {
            kind: change.kind.name().into(),
            topic: change.subject.name().into(),
            message: change.message.clone(),
            item: change.new.clone(),
            position: change.position,
            quotes,
            comment: String::new(),
            earlier,
            repeat: 0,
        }
    }

    pub(crate) fn coordinates(&self) -> Option<[String; 3]> {
        Some(self.position?.map(|it| format!("{:.3}", rounded(it, 3))))
    }

    /// The id stays the same when lines move. It starts with a letter, so that no spreadsheet takes it for a number.
    pub fn id(&self) -> String {
        let text = [&self.topic, self.item.as_deref().unwrap_or_default(), &self.message].join("\n");
        let id = format!("r{:012x}", XxHash3_128::oneshot(text.as_bytes()) >> 80);
        if self.repeat == 0 { id } else { format!("{id}-{}", self.repeat + 1) }
    }

    /// Gives each entry an id of its own.
    pub fn number_repeats(entries: &mut [Self]) {
        let mut counts = HashMap::new();
        for entry in entries {
            entry.repeat = *counts.entry(entry.id()).and_modify(|count| *count += 1).or_default();
        }
    }
}
