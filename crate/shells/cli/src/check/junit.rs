//! Findings as JUnit XML: a suite for each map, and a case for each rule that has findings.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use roadlens_source::{escaped, printable};

use super::{Outcome, text::line};

/// XML cannot hold control characters, nor these two.
fn xml_text(text: &str) -> String {
    escaped(&printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")).to_string()
}

pub fn write(outcomes: &[Outcome], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"roadlens\">")?;
    for Outcome { path, findings, fail_on, .. } in outcomes {
        // A map without findings still has a case, since many readers take an empty suite for a failure.
        let mut cases = BTreeMap::from_iter(findings.is_empty().then_some(("check", Vec::new())));
        findings.iter().for_each(|finding| cases.entry(finding.rule).or_default().push(finding));
        let failures = cases.values().filter(|all| all.iter().any(|finding| finding.severity <= *fail_on)).count();
        let map = xml_text(&path.display().to_string());
        writeln!(out, r#"  <testsuite name="{map}" tests="{}" failures="{failures}" errors="0">"#, cases.len())?;
        for (rule, findings) in cases {
            let lines = findings.iter().map(|finding| xml_text(&line(finding, false))).collect::<Vec<_>>().join("\n");
            writeln!(out, r#"    <testcase classname="{map}" name="{}">"#, xml_text(rule))?;
            match findings.iter().min_by_key(|finding| finding.severity).filter(|gravest| gravest.severity <= *fail_on)
            {
                Some(gravest) => {
                    let (kind, message) = (gravest.severity.name(), xml_text(&gravest.message));
                    writeln!(out, r#"      <failure type="{kind}" message="{message}">{lines}</failure>"#)?;
                }
                None => writeln!(out, "      <system-out>{lines}</system-out>")?,
            }
            writeln!(out, "    </testcase>")?;
        }
        writeln!(out, "  </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}
