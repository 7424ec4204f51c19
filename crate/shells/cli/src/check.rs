//! The `check` verb.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use roadlens_check::{Finding, Severity};
use roadlens_engine::rules;
use roadlens_source::ReadError;
use serde::Serialize;

use crate::{
    FAULTY, UNUSABLE_INPUT, files, print_json,
    report::{complain, printable},
};

#[derive(clap::Args)]
pub struct Options {
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Leave out a rule's findings. Repeat it, or separate ids by commas; ASAM's ids may lose their prefix
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = rule_id)]
    ignore: Vec<&'static str>,
    /// List notes as well, where they would only be counted
    #[arg(long)]
    notes: bool,
}

#[derive(Serialize)]
struct Report {
    findings: Vec<Finding>,
}

fn rule_id(text: &str) -> Result<&'static str, &'static str> {
    let is_meant = |id: &&str| {
        [*id, id.rsplit(':').next().unwrap_or(id)].iter().any(|name| name.eq_ignore_ascii_case(text.trim()))
    };
    rules().map(|rule| rule.id).find(is_meant).ok_or("there is no such rule; docs/rules.md lists them")
}

/// Each finding names its file by a path that leads there from here.
fn check_map(path: &Path) -> Result<Vec<Finding>, ReadError> {
    let files = files::read(path, None).map_err(|error| ReadError::new(error.root_cause().to_string()))?;
    let only =
        files.iter().find(|file| path.is_dir() && !roadlens_input::is_companion(file)).map(|file| file.name.clone());
    let mut findings = roadlens_engine::check(files)?;
    for finding in &mut findings {
        let inner = finding.file.as_ref().or(only.as_ref());
        finding.file = Some(inner.map_or(path.to_owned(), |inner| path.join(inner)).display().to_string());
    }
    Ok(findings)
}

fn line(finding: &Finding) -> String {
    let Finding { file, rule, severity, message, line, column, unlisted, .. } = finding;
    let more = if *unlisted > 0 { format!(" (and {unlisted} more like it)") } else { String::new() };
    let (file, severity) = (file.as_deref().unwrap_or_default(), word(*severity));
    printable(&format!("{file}:{line}:{column}: {severity}: {message}{more} [{rule}]"))
}

fn word(severity: Severity) -> &'static str {
    ["error", "warning", "note"][severity as usize]
}

/// Gives the exit status.
pub fn run(Options { maps, ignore, notes }: Options, json: bool, out: &mut impl Write) -> io::Result<u8> {
    let (mut findings, mut status) = (Vec::new(), 0);
    for path in maps {
        match check_map(&path) {
            Ok(found) => findings.extend(found.into_iter().filter(|finding| !ignore.contains(&finding.rule))),
            Err(refusal) => {
                complain(&format!("{}: {refusal}", path.display()));
                findings.push(Finding { file: Some(path.display().to_string()), ..refusal.into() });
                status = UNUSABLE_INPUT;
            }
        }
    }
    if findings.iter().any(|finding| finding.severity == Severity::Error) {
        status = status.max(FAULTY);
    }
    if json { print_json(&Report { findings }, out) } else { print_text(&findings, notes, out) }?;
    Ok(status)
}

pub fn print_text(findings: &[Finding], notes: bool, out: &mut impl Write) -> io::Result<()> {
    for finding in findings.iter().filter(|finding| notes || finding.severity != Severity::Note) {
        writeln!(out, "{}", line(finding))?;
    }
    let [errors, warnings, noted] = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
        let alike = findings.iter().filter(|finding| finding.severity == severity);
        let count: usize = alike.map(|finding| 1 + finding.unlisted).sum();
        let hint = if severity == Severity::Note && count > 0 && !notes { " (--notes lists them)" } else { "" };
        format!("{count} {}{}{hint}", word(severity), if count == 1 { "" } else { "s" })
    });
    writeln!(out, "{errors}, {warnings}, {noted}")
}
