//! Findings with their lines and columns, as the command and the page give them.

use std::collections::{HashMap, HashSet};

use roadlens_geometry::SharedSort;
use roadlens_network::{Network, Participants};
use roadlens_source::{FindingSite, Findings, ReadError, Severity, Source, Span, rules};
use serde::Serialize;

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
    /// It is not on a lane that is closed to motor vehicles.
    pub affects_driving: bool,
    /// Findings of one map with the same number are mended together. One that stands alone has none.
    pub cause: Option<u32>,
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
            affects_driving: true,
            cause: None,
            span,
        }
    }
}

/// Numbers the causes that several findings share. All references to one missing element have one cause.
fn causes(findings: &[roadlens_source::Finding]) -> Vec<Option<u32>> {
    let (mut firsts, mut numbers, mut count) = (HashMap::new(), vec![None; findings.len()], 0);
    for (index, finding) in findings.iter().enumerate().filter(|(_, it)| it.severity != Severity::Note) {
        let missing = if finding.rule == rules::DANGLING { finding.message.as_str() } else { "" };
        if finding.site.cause.is_some() || !missing.is_empty() {
            let first = *firsts.entry((finding.site.cause, missing)).or_insert(index);
            if first != index {
                count += u32::from(numbers[first].is_none());
                numbers[index] = Some(*numbers[first].get_or_insert(count));
            }
        }
    }
    numbers
}

/// The findings come in the order of the file.
pub fn describe(findings: Findings, network: &Network, source: &Source) -> Vec<Finding> {
    let aside = network.lanes.iter().filter(|lane| !lane.users().intersects(Participants::MOTOR_VEHICLES));
    let (aside, findings): (HashSet<_>, _) = (aside.map(|lane| lane.name.as_str()).collect(), findings.into_sorted());
    let causes = causes(&findings);
    let describe = |(roadlens_source::Finding { rule, severity, message, site, unlisted }, cause)| {
        let FindingSite { span, position, item, .. } = site;
        let (file, place) = (source.file_name(span).map(str::to_owned), source.place(span));
        let affects_driving = !item.as_ref().is_some_and(|item| aside.contains(item.as_str()));
        let (rule, severity, line, column) = (rule.id, severity, place.line, place.column);
        Finding { file, rule, severity, message, line, column, position, item, unlisted, affects_driving, cause, span }
    };
    findings.into_iter().zip(causes).map(describe).collect()
}

/// Puts first what matters most to a car, and after each finding the others of its cause.
pub fn rank(findings: &mut [Finding]) {
    let weight = |it: &Finding| (it.severity, !it.affects_driving, it.span.start);
    let mut gravest = HashMap::new();
    for (cause, own) in findings.iter().filter_map(|finding| Some((finding.cause?, weight(finding)))) {
        gravest.entry(cause).and_modify(|known| *known = own.min(*known)).or_insert(own);
    }
    findings.order_by_key(|it| (it.cause.map_or(weight(it), |cause| gravest[&cause]), it.cause, weight(it)));
}
