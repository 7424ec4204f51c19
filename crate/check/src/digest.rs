//! Findings folded by rule, for a panel.

use std::collections::BTreeMap;

use roadlens_geometry::SharedSort;
use roadlens_source::Rule;
use serde::Serialize;

use crate::{Finding, Severity};

/// A group lists at most this many findings. The command lists the rest.
const MAX_LISTED: usize = 2000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FindingGroup {
    pub rule: &'static str,
    pub title: &'static str,
    pub severity: Severity,
    /// The count includes those that are not listed.
    pub count: usize,
    /// Each finding has its span in the source.
    pub findings: Vec<(Finding, [u32; 2])>,
}

/// Gives one group for each rule and severity, gravest first. What affects driving comes before what does not.
pub fn digest(mut findings: Vec<Finding>, rules: &[Rule]) -> Vec<FindingGroup> {
    let mut groups = BTreeMap::new();
    findings.order_by_key(|finding| !finding.affects_driving);
    for finding @ Finding { rule, severity, span, .. } in findings {
        // The ids of a standard's rules hold colons, and those rules come after ours.
        let group = groups.entry((severity, rule.contains(':'), rule)).or_insert_with(|| {
            let title = rules.iter().find(|known| known.id == rule).map_or(rule, |known| known.title);
            FindingGroup { rule, title, severity, count: 0, findings: Vec::new() }
        });
        group.count += 1 + finding.unlisted;
        if group.findings.len() < MAX_LISTED {
            group.findings.push((finding, [span.start, span.end]));
        }
    }
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.order_by_key(|group| (group.severity, !group.findings[0].0.affects_driving));
    groups
}
