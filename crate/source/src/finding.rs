use std::{
    collections::{HashMap, HashSet},
    sync::{Mutex, MutexGuard, PoisonError},
};

use roadlens_geometry::SharedSort;
use serde::{Deserialize, Serialize};

use crate::{Rule, Span, TextPosition, parallel, rules};

/// This many findings are kept of one rule and severity. Further ones are only counted.
const MAX_PER_RULE: usize = 10_000;
/// A message quotes the map, whose values can be of any length.
pub(crate) const MAX_MESSAGE_BYTES: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Something is left out, cannot be driven, or breaks the standard.
    Error,
    /// Something is repaired, or is probably not what was meant.
    Warning,
    /// The cause is rounding, the map's edge, or a usual default.
    Note,
}

impl Severity {
    pub const ALL: [Self; 3] = [Self::Error, Self::Warning, Self::Note];

    pub fn name(self) -> &'static str {
        ["error", "warning", "note"][self as usize]
    }

    /// Grades a length that should be zero. Returns `None` if it is too small to mention.
    pub fn of_mismatch(metres: f64) -> Option<Self> {
        let grades = [(0.5, Self::Error), (0.01, Self::Warning), (0.001, Self::Note)];
        grades.into_iter().find(|(limit, _)| metres.abs() > *limit).map(|(_, severity)| severity)
    }

    /// Returns this severity if `matters`, and otherwise a note.
    pub fn only_if(self, matters: bool) -> Self {
        if matters { self } else { Self::Note }
    }
}

/// Findings with the same cause are mended together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Cause {
    /// Lanes end side by side here, or meet others. The number stands for the place.
    Joint(u32),
    /// The element that starts at this offset breaks several rules by one fault.
    Element(u32),
}

/// The place of a finding, in the text and on the map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FindingSite {
    pub span: Span,
    pub position: Option<[f64; 3]>,
    /// This is the name of what to select.
    pub item: Option<String>,
    /// This is an s on the finding's lane, from a reader that knows no position yet.
    pub s: Option<f64>,
    pub cause: Option<Cause>,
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
    /// This many more findings like it are not listed.
    pub unlisted: usize,
}

#[derive(Clone, Debug, Default)]
struct Collected {
    findings: Vec<Finding>,
    /// Each kind has its count, and the index of its latest finding.
    tallies: HashMap<(&'static str, Severity), (usize, usize)>,
}

/// Collects findings through shared references, so that reading an attribute stays an expression.
#[derive(Debug, Default)]
pub struct Findings(Mutex<Collected>);

impl Clone for Findings {
    fn clone(&self) -> Self {
        Self(self.collected().clone().into())
    }
}

impl Findings {
    fn collected(&self) -> MutexGuard<'_, Collected> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, finding: Finding) {
        let Collected { findings, tallies } = &mut *self.collected();
        let (count, latest) = tallies.entry((finding.rule.id, finding.severity)).or_default();
        if *count == MAX_PER_RULE {
            findings[*latest].unlisted += 1 + finding.unlisted;
            return;
        }
        (*count, *latest) = (*count + 1, findings.len());
        findings.push(finding);
    }

    pub fn report(&self, severity: Severity, site: impl Into<FindingSite>, rule: Rule, mut message: String) {
        if message.len() > MAX_MESSAGE_BYTES {
            message = format!("{}…", &message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)]);
        }
        self.add(Finding { rule, severity, message, site: site.into(), unlisted: 0 });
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

    /// Lets `place` fill in the sites that have no position yet. It gets them in file order.
    pub fn place(&self, place: impl FnOnce(&mut [&mut FindingSite])) {
        let findings = &mut self.collected().findings;
        let sites = findings.iter_mut().map(|finding| &mut finding.site);
        let mut sites: Vec<_> = sites.filter(|site| site.position.is_none()).collect();
        sites.order_by_key(|site| site.span.start);
        place(&mut sites);
    }

    /// Gives the offsets at which errors and warnings have been reported.
    pub fn faulty_starts(&self) -> HashSet<u32> {
        let findings = &self.collected().findings;
        findings.iter().filter(|it| it.severity != Severity::Note).map(|it| it.site.span.start).collect()
    }

    pub fn into_unsorted(self) -> Vec<Finding> {
        std::mem::take(&mut self.collected().findings)
    }

    /// Runs a job on each item, on several threads. The findings are the same as if the jobs had run in turn.
    pub fn in_parallel<T: Sync, R: Send>(&self, items: &[T], job: impl Fn(&T, &Self) -> R + Sync) -> Vec<R> {
        let outcomes = parallel::map(items, |item| {
            let own = Self::default();
            (job(item, &own), own)
        });
        let collect = |(result, own): (R, Self)| {
            own.into_unsorted().into_iter().for_each(|finding| self.add(finding));
            result
        };
        outcomes.into_iter().map(collect).collect()
    }

    /// Returns the findings in file order, each once.
    pub fn into_sorted(self) -> Vec<Finding> {
        let mut findings = self.into_unsorted();
        findings.order_by(|a, b| {
            (a.site.span.start, a.severity, &a.message).cmp(&(b.site.span.start, b.severity, &b.message))
        });
        findings.dedup();
        findings
    }
}

/// The reason why a file cannot be read at all.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}{cause}", place.map(|at| format!("line {}, column {}: ", at.line, at.column)).unwrap_or_default())]
pub struct ReadError {
    pub rule: Rule,
    pub cause: String,
    pub place: Option<TextPosition>,
}

impl ReadError {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { rule: rules::UNREADABLE, cause: cause.into(), place: None }
    }

    pub fn at(place: TextPosition, cause: impl Into<String>) -> Self {
        Self { place: Some(place), ..Self::new(cause) }
    }

    pub fn under(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }
}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        Self::new(error.to_string())
    }
}
