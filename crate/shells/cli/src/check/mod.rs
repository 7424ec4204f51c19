//! The `check` verb.

mod junit;
mod sarif;
mod settings;
mod text;

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use futures_lite::future::block_on;
use roadlens_check::{Finding, Severity, rank};
use roadlens_engine::{FORMATS, Map, PROFILES};
use roadlens_format::InputFile;
use roadlens_gate::{Baseline, Settings};
use roadlens_report::{Entry, Quote};
use roadlens_source::{ReadError, Rule, decoded};
use roadlens_terrain::Heights;
use serde::Serialize;

pub use self::{settings::Options as RuleOptions, text::print_text};
use crate::{
    FAULTY, Syntax, UNUSABLE_INPUT,
    files::{self, name_of},
    print_json, progress,
    report::complain,
    report_file::{self, ReportedMap},
};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
    Junit,
}

#[derive(clap::Args)]
pub struct Options {
    /// Each map is a file, a zip or a folder
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleOptions,
    /// The JSON of an earlier check. Its findings are left out
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,
    /// List notes as well, where they would only be counted
    #[arg(long)]
    notes: bool,
    #[command(flatten)]
    report: report_file::Options,
}

/// What checking one map has given.
struct Outcome {
    path: PathBuf,
    findings: Vec<Finding>,
    /// This many findings are left out, since the baseline has them.
    known: usize,
    /// A finding of this severity, or a graver one, fails the check.
    fail_on: Severity,
    own_rules: Vec<Rule>,
}

#[derive(Serialize)]
pub struct Listed<'a> {
    pub findings: Vec<&'a Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub known: Option<usize>,
}

fn read_baseline(path: &Path) -> Result<Baseline> {
    serde_json::from_str(&decoded(&std::fs::read(path)?)).context("it is not what `roadlens check --json` prints")
}

/// Gives the name of the map's own file among those of a folder.
pub fn main_file(files: &[InputFile]) -> Option<String> {
    files.iter().find(|file| !roadlens_input::is_companion(file)).map(|file| file.name.clone())
}

/// A profile that is `asked` for by name must suit the map's format, while one from the settings need not.
pub fn check_open_map(map: &Map, settings: &Settings, asked: Option<&str>) -> Result<Vec<Finding>, ReadError> {
    if let Some(profile) = PROFILES.iter().find(|it| Some(it.name) == asked && it.format != map.format().id) {
        let format = FORMATS.iter().map(|format| format.description()).find(|format| format.id == profile.format);
        let needed = format.map_or(profile.format, |format| format.noun);
        return Err(ReadError::new(format!("the profile {} is for {needed}; export this one first", profile.name)));
    }
    let mut findings = block_on(map.check())?;
    findings.extend(map.check_by(settings).map_err(|error| ReadError::new(error.to_string()))?);
    findings.sort_by_key(|finding| finding.span.start);
    Ok(findings)
}

/// Applies the settings, and names each finding's file by a path that leads there from here. A folder comes with its
/// [`main_file`].
pub fn finish(findings: &mut Vec<Finding>, settings: &Settings, path: &Path, main_file: Option<&String>) {
    settings.apply(findings, &Vec::from_iter(FORMATS.iter().flat_map(|it| it.description().opt_in_rules).copied()));
    name_files(findings, path, main_file);
}

pub fn name_files(findings: &mut [Finding], path: &Path, main_file: Option<&String>) {
    for finding in findings {
        let inner = finding.file.as_ref().or(main_file);
        finding.file = Some(inner.map_or(path.to_owned(), |inner| path.join(inner)).display().to_string());
    }
}

/// The map stays open only where it has to be opened.
fn check_map(
    path: &Path,
    settings: &Settings,
    options: &Options,
) -> Result<(Vec<Finding>, Option<ReportedMap>), ReadError> {
    let files = files::read(path, None).map_err(|error| ReadError::new(error.root_cause().to_string()))?;
    let main_file = main_file(&files).filter(|_| path.is_dir());
    let needs_map =
        settings.profile.is_some() || settings.own_rules().next().is_some() || options.report.output.is_some();
    let (mut findings, map) = if needs_map {
        let own = ReportedMap { files: options.report.keep(&files), map: Map::open(files, Heights::Own, &|_| ())? };
        (check_open_map(&own.map, settings, options.rules.profile)?, Some(own))
    } else {
        (roadlens_engine::check(files)?, None)
    };
    finish(&mut findings, settings, path, main_file.as_ref());
    Ok((findings, map))
}

/// Gives the part of a baseline that is about one map. A map that is checked alone may have had another path.
fn part_for(baseline: &Baseline, path: &Path, is_alone: bool) -> Baseline {
    let place = |path: &Path| std::path::absolute(path).unwrap_or(path.into());
    let own = place(path);
    let is_own = |file: &String| place(file.as_ref()).starts_with(&own);
    let findings: Vec<_> =
        baseline.findings.iter().filter(|it| it.file.as_ref().is_some_and(is_own)).cloned().collect();
    Baseline { findings: if findings.is_empty() && is_alone { baseline.findings.clone() } else { findings } }
}

fn save_report(options: &Options, path: &Path, own: &ReportedMap, findings: &[Finding]) -> Result<()> {
    let mut chosen: Vec<_> =
        findings.iter().filter(|it| options.notes || it.severity != Severity::Note).cloned().collect();
    rank(&mut chosen);
    let name = name_of(path);
    let entries =
        chosen.iter().map(|it| Entry::of_finding(it, vec![Quote::new(own.map.source(), it.span, &name)])).collect();
    options.report.save(format!("Findings in {name}"), entries, own, None)
}

/// Gives the exit status.
pub fn run(options: Options, json: bool, out: &mut impl Write) -> Result<u8> {
    ensure!(
        !json || matches!(options.format, Format::Text | Format::Json),
        "--json and --format ask for different things"
    );
    ensure!(options.maps.len() == 1 || options.report.output.is_none(), "a report is about one map; name only one");
    options.report.ensure_usable(&[&options.maps[0]])?;
    let baseline =
        options.baseline.as_ref().map(|path| read_baseline(path).with_context(|| path.display().to_string()));
    let (baseline, mut outcomes, mut status) = (baseline.transpose()?, Vec::new(), 0);
    let count = Some(options.maps.len() as u64).filter(|count| *count > 1);
    for path in progress::start("Checking", count).wrap_iter(options.maps.iter()) {
        let (settings, mut known) = (options.rules.settings_for(path, Syntax::Flags)?, 0);
        let findings = match check_map(path, &settings, &options) {
            Ok((mut findings, map)) => {
                if let Some(baseline) = &baseline {
                    let mut are_known = part_for(baseline, path, options.maps.len() == 1).knows(&findings).into_iter();
                    known = findings.extract_if(.., |_| are_known.next() == Some(true)).map(|it| 1 + it.unlisted).sum();
                }
                map.iter().try_for_each(|map| save_report(&options, path, map, &findings))?;
                findings
            }
            Err(refusal) => {
                complain(&format!("{}: {refusal}", path.display()));
                status = UNUSABLE_INPUT;
                vec![Finding { file: Some(path.display().to_string()), ..refusal.into() }]
            }
        };
        let fail_on = settings.fail_on.unwrap_or(Severity::Error);
        status = status.max(if findings.iter().any(|finding| finding.severity <= fail_on) { FAULTY } else { 0 });
        outcomes.push(Outcome {
            path: path.clone(),
            findings,
            known,
            fail_on,
            own_rules: settings.own_rules().collect(),
        });
    }
    let known = baseline.map(|_| outcomes.iter().map(|outcome| outcome.known).sum());
    match if json { Format::Json } else { options.format } {
        Format::Json => {
            print_json(&Listed { findings: outcomes.iter().flat_map(|it| &it.findings).collect(), known }, out)?
        }
        Format::Sarif => print_json(&sarif::log(&outcomes), out)?,
        Format::Junit => junit::write(&outcomes, out)?,
        Format::Text => {
            let lists_notes = options.notes || outcomes.iter().any(|outcome| outcome.fail_on == Severity::Note);
            outcomes.iter_mut().for_each(|outcome| rank(&mut outcome.findings));
            print_text(&Vec::from_iter(outcomes.into_iter().flat_map(|outcome| outcome.findings)), lists_notes, out)?;
            known.map_or(Ok(()), |count| writeln!(out, "{count} known from the baseline, and left out"))?;
        }
    }
    Ok(status)
}
