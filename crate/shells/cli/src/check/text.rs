//! Findings as lines for people and for editors.

use std::io::{self, Write};

use roadlens_check::{Finding, Severity};

use crate::report::printable;

pub fn line(finding: &Finding, has_same_cause: bool) -> String {
    let Finding { file, rule, severity, message, line, column, unlisted, .. } = finding;
    let more = if *unlisted > 0 { format!(" (and {unlisted} more like it)") } else { String::new() };
    let (file, cause) = (file.as_deref().unwrap_or_default(), if has_same_cause { "(same cause) " } else { "" });
    printable(&format!("{file}:{line}:{column}: {}: {cause}{message}{more} [{rule}]", severity.name()))
}

pub fn print_text(findings: &[Finding], notes: bool, out: &mut impl Write) -> io::Result<()> {
    let mut before: Option<&Finding> = None;
    for finding in findings.iter().filter(|finding| notes || finding.severity != Severity::Note) {
        let has_same_cause =
            finding.cause.is_some() && before.is_some_and(|it| (it.cause, &it.file) == (finding.cause, &finding.file));
        writeln!(out, "{}", line(finding, has_same_cause))?;
        before = Some(finding);
    }
    let [errors, warnings, noted] = Severity::ALL.map(|severity| {
        let alike = findings.iter().filter(|finding| finding.severity == severity);
        let count: usize = alike.map(|finding| 1 + finding.unlisted).sum();
        let hint = if severity == Severity::Note && count > 0 && !notes { " (--notes lists them)" } else { "" };
        format!("{count} {}{}{hint}", severity.name(), if count == 1 { "" } else { "s" })
    });
    writeln!(out, "{errors}, {warnings}, {noted}")
}
