//! Tells the findings that an earlier check has had from new ones. Lines play no part in that.

use std::collections::HashMap;

use roadlens_check::{Finding, Severity};
use serde::Deserialize;

/// A finding whose ids or sizes differ is the same one if it lies this near.
const SAME_PLACE: f64 = 0.5;

/// A finding as `roadlens check --json` gives it, in any release.
#[derive(Clone, Debug, Deserialize)]
pub struct Known {
    pub file: Option<String>,
    rule: String,
    severity: Severity,
    message: String,
    position: Option<[f64; 3]>,
    item: Option<String>,
    #[serde(default)]
    unlisted: usize,
}

#[derive(Debug, Default, Deserialize)]
pub struct Baseline {
    pub findings: Vec<Known>,
}

/// Gives a message without the words that hold digits, which are its ids and sizes.
fn wording(message: &str) -> String {
    message.split(' ').filter(|word| !word.contains(|it: char| it.is_ascii_digit())).collect::<Vec<_>>().join(" ")
}

fn cell(position: Option<[f64; 3]>) -> Option<[i64; 2]> {
    position.map(|[x, y, _]| [x, y].map(|it| (it / SAME_PLACE).floor() as i64))
}

fn is_near(positions: [Option<[f64; 3]>; 2]) -> bool {
    match positions {
        [Some(a), Some(b)] => (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>() <= SAME_PLACE.powi(2),
        [a, b] => a == b,
    }
}

impl Baseline {
    /// Tells for each finding whether it is known. Each known one excuses one finding, unless that has become graver.
    pub fn knows(&self, findings: &[Finding]) -> Vec<bool> {
        let (mut by_message, mut by_place) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        let mut unlisted = HashMap::<_, usize>::new();
        for (index, known) in self.findings.iter().enumerate() {
            by_message.entry((known.rule.as_str(), known.item.as_ref(), &known.message)).or_default().push(index);
            by_place
                .entry((known.rule.as_str(), wording(&known.message), cell(known.position)))
                .or_default()
                .push(index);
            *unlisted.entry(known.rule.as_str()).or_default() += known.unlisted;
        }
        let take = |indices: Option<&mut Vec<usize>>, is_used: &mut [bool], finding: &Finding, must_be_near: bool| {
            let Some(indices) = indices else { return false };
            let excuses = |index: &usize| {
                let known = &self.findings[*index];
                !is_used[*index]
                    && known.severity <= finding.severity
                    && (!must_be_near || is_near([known.position, finding.position]))
            };
            indices.iter().position(excuses).map(|at| is_used[indices.swap_remove(at)] = true).is_some()
        };
        let mut is_used = vec![false; self.findings.len()];
        let mut are_known: Vec<_> = findings
            .iter()
            .map(|it| take(by_message.get_mut(&(it.rule, it.item.as_ref(), &it.message)), &mut is_used, it, false))
            .collect();
        for (finding, is_known) in findings.iter().zip(&mut are_known) {
            let around = (0..9).map(|at| {
                cell(finding.position).map(|[x, y]| [x.saturating_add(at % 3 - 1), y.saturating_add(at / 3 - 1)])
            });
            let mut keys = around.map(|cell| (finding.rule, wording(&finding.message), cell));
            *is_known = *is_known || keys.any(|key| take(by_place.get_mut(&key), &mut is_used, finding, true));
            *is_known &= finding.unlisted <= unlisted.get(finding.rule).copied().unwrap_or(0);
        }
        are_known
    }
}
