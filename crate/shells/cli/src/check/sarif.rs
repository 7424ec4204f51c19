//! Findings as SARIF 2.1.0, which code review tools show beside the lines.

use std::{collections::HashMap, path::Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use roadlens_check::Finding;
use roadlens_engine::rules_with_profiles;
use roadlens_report::Entry;
use serde_json::{Value, json};

use super::Outcome;
use crate::rules::explain;

const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

fn uri(file: &str) -> String {
    let encoded = utf8_percent_encode(&file.replace(std::path::MAIN_SEPARATOR, "/"), ENCODED).to_string();
    if Path::new(file).is_absolute() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}

pub fn log(outcomes: &[Outcome]) -> Value {
    let findings = || outcomes.iter().flat_map(|outcome| &outcome.findings);
    let mut rules = rules_with_profiles();
    for own in outcomes.iter().flat_map(|outcome| &outcome.own_rules) {
        rules.extend(rules.iter().all(|rule| rule.id != own.id).then_some(*own));
    }
    rules.retain(|rule| findings().any(|finding| finding.rule == rule.id));
    let described = rules.iter().map(|rule| {
        json!({ "id": rule.id, "shortDescription": { "text": rule.title }, "fullDescription": { "text": explain(*rule).description } })
    });
    let mut seen = HashMap::<_, usize>::new();
    let result = |finding @ Finding {
                      file, rule, severity, message, line, column, position, item, unlisted, ..
                  }: &Finding| {
        let id = Entry::of_finding(finding, Vec::new()).id();
        let repeats = seen.entry((file.clone(), id.clone())).and_modify(|count| *count += 1).or_insert(1);
        json!({
            "ruleId": rule,
            "level": severity.name(),
            // SARIF takes braces for placeholders, and brackets for links.
            "message": { "text": message.replace('{', "{{").replace('}', "}}").replace('[', "\\[").replace(']', "\\]") },
            "locations": [{ "physicalLocation": {
                "artifactLocation": { "uri": uri(file.as_deref().unwrap_or_default()) },
                "region": { "startLine": line, "startColumn": column },
            } }],
            "partialFingerprints": { "roadlens/v1": format!("{id}:{repeats}") },
            "occurrenceCount": 1 + unlisted,
            "properties": { "item": item, "position": position },
        })
    };
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "Roadlens", "version": env!("CARGO_PKG_VERSION"), "rules": Vec::from_iter(described) } },
            "columnKind": "unicodeCodePoints",
            "results": Vec::from_iter(findings().map(result)),
        }],
    })
}
