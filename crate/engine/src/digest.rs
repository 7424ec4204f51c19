//! Findings folded by rule, for a panel.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{Finding, Severity, rules};

/// Of one group. The command lists the rest.
const MAX_LISTED: usize = 2000;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FindingGroup {
    pub rule: &'static str,
    pub title: &'static str,
    pub severity: Severity,
    /// Listed or not.
    pub count: usize,
    /// Each with where it is in the source.
    pub findings: Vec<(Finding, [u32; 2])>,
}

/// One group for each rule and severity, gravest first.
pub fn digest(findings: Vec<Finding>) -> Vec<FindingGroup> {
    let mut groups = BTreeMap::new();
    for finding @ Finding { rule, severity, span, .. } in findings {
        let group = groups.entry((severity, rule.starts_with("asam"), rule)).or_insert_with(|| {
            let title = rules().find(|known| known.id == rule).map_or(rule, |known| known.title);
            FindingGroup { rule, title, severity, count: 0, findings: Vec::new() }
        });
        group.count += 1 + finding.unlisted;
        if group.findings.len() < MAX_LISTED {
            group.findings.push((finding, [span.start, span.end]));
        }
    }
    groups.into_values().collect()
}
