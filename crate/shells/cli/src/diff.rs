//! The `diff` verb.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::Result;
use roadlens_diff::{Change, ChangeKind, Diff, NEW, OLD, USUAL_TOLERANCE};
use roadlens_engine::Map;
use roadlens_report::{Entry, Quote};
use roadlens_source::parallel;
use serde::Serialize;

use crate::{
    CHANGED,
    files::{self, name_of},
    finite_number, print_json, progress,
    report::{printable, warn},
    report_file::{self, ReportedMap},
};

/// Git passes this for the version that a new or deleted file does not have.
const NO_FILE: &str = "/dev/null";

#[derive(clap::Args)]
pub struct Options {
    /// The earlier version
    old: PathBuf,
    /// The later version
    new: PathBuf,
    /// A smaller move is no change
    #[arg(long, value_name = "METRES", default_value_t = USUAL_TOLERANCE, value_parser = length)]
    tolerance: f64,
    #[command(flatten)]
    report: report_file::Options,
}

#[derive(Serialize)]
pub struct Changes<'a> {
    pub changes: &'a [Change],
}

fn length(text: &str) -> Result<f64, &'static str> {
    Some(finite_number(text)?).filter(|length| *length >= 0.0).ok_or("it is negative")
}

fn entry(diff: &Diff, change: &Change, maps: [&Map; 2], paths: [&Path; 2]) -> Entry {
    let quote = |side: usize| {
        let span = maps[side].network().details(change.items[side]?).span;
        Some(Quote::new(maps[side].source(), span, &format!("{} ({})", name_of(paths[side]), ["old", "new"][side])))
    };
    Entry::of_change(
        change,
        [OLD, NEW].into_iter().filter_map(quote).collect(),
        diff.lines(change, OLD, maps[OLD].network()),
    )
}

fn open(path: &Path, elevation: Option<&Path>, options: &Options) -> Result<ReportedMap> {
    let all = files::read(path, elevation)?;
    let files = options.report.keep(if elevation.is_some() { files::split_elevation(&all).0 } else { &all });
    Ok(ReportedMap { files, map: files::open_files(all, path, elevation.is_some(), &warn)? })
}

/// Gives the exit status.
pub fn run(options: &Options, elevation: Option<&Path>, json: bool, out: &mut impl Write) -> Result<u8> {
    let (paths, tolerance) = ([options.old.as_path(), &options.new], options.tolerance);
    options.report.ensure_usable(&paths)?;
    let open = |path: &&Path| (*path != Path::new(NO_FILE)).then(|| open(path, elevation, options)).transpose();
    let opened = parallel::map(&paths, open).into_iter().collect::<Result<Vec<_>>>()?;
    let nothing = roadlens_diff::no_map();
    let version = |side: usize| match (&opened[side], &opened[1 - side]) {
        (Some(own), _) => own.map.version(),
        (None, other) => roadlens_diff::Version {
            network: &nothing,
            georeference: None,
            format: other.as_ref().map_or("", |other| other.map.format().id),
            is_frame_arbitrary: false,
        },
    };
    let diff = progress::during("Comparing", || Diff::new([OLD, NEW].map(version), tolerance));
    if options.report.output.is_some() {
        let [Some(old), Some(new)] = &opened[..] else { anyhow::bail!("a report needs two maps") };
        let entries = diff.changes.iter().map(|change| entry(&diff, change, [&old.map, &new.map], paths)).collect();
        let title = format!("Changes from {} to {}", name_of(paths[OLD]), name_of(paths[NEW]));
        options.report.save(title, entries, new, Some((&old.files, tolerance)))?;
    }
    if json {
        print_json(&Changes { changes: &diff.changes }, out)?;
    } else {
        diff.changes.iter().try_for_each(|change| writeln!(out, "{}", printable(&change.message)))?;
        let count = |kind| diff.changes.iter().filter(|change| change.kind == kind).count();
        writeln!(out, "{}", ChangeKind::ALL.map(|kind| format!("{} {}", count(kind), kind.name())).join(", "))?;
    }
    parallel::drop_aside(opened);
    Ok(if diff.changes.is_empty() { 0 } else { CHANGED })
}
