//! The `roadlens` command, and the parts of it that the Python package shares. Internal: not a public interface.

mod arguments;
mod bake;
pub mod check;
pub mod diff;
mod drive;
pub mod export;
pub mod files;
mod lidar;
pub mod locate;
pub mod matching;
mod progress;
mod record;
pub mod render;
mod report;
mod report_file;
mod rules;
mod sample;
mod serve;
pub mod server;
pub mod site;
mod stdout;
mod syntax;
pub mod table;

use std::{
    ffi::OsString,
    io::{self, Write},
    path::Path,
};

use anyhow::{Result, bail};
use roadlens_drive::DriveError;
use serde::Serialize;

pub use self::syntax::Syntax;
use self::{
    arguments::{Arguments, Verb},
    stdout::Stdout,
};

const NO_ROUTE: u8 = 1;
const FAULTY: u8 = 1;
const CHANGED: u8 = 1;
const UNUSABLE_INPUT: u8 = 2;

fn finite_number(text: &str) -> Result<f64, &'static str> {
    roadlens_source::parse_number(text).ok_or("it is not a finite number")
}

/// Runs the command and gives its exit status. It takes over the process, which `--help` or a signal may end.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    files::take_over_signals();
    progress::enable_on_terminal();
    run(arguments::parse(arguments)).unwrap_or_else(|error| {
        report::complain(&format!("{error:#}"));
        let is_no_route = matches!(error.downcast_ref(), Some(DriveError::NoRoute(..)));
        if is_no_route { NO_ROUTE } else { UNUSABLE_INPUT }
    })
}

fn print_json(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

fn run(Arguments { verb, json, dem, threads }: Arguments) -> Result<u8> {
    if let Some(count) = threads {
        rayon::ThreadPoolBuilder::new().num_threads(count.into()).build_global()?;
    }
    let out = &mut Stdout::lock();
    let open = |path: &Path| files::open(path, dem.as_deref());
    let mut status = 0;
    match verb {
        Verb::Info { map } if json => print_json(open(&map)?.info(), out)?,
        Verb::Info { map } => report::info(&open(&map)?, out)?,
        Verb::Check(_) if dem.is_some() => bail!("check takes no --dem, since it is about what the map itself says"),
        Verb::Check(options) => status = check::run(options, json, out)?,
        Verb::Rules(options) => rules::run(&options, json, out)?,
        Verb::Diff(options) => status = diff::run(&options, dem.as_deref(), json, out)?,
        Verb::Table(options) => table::run(&options, dem.as_deref(), json, out)?,
        Verb::Sample { map } => sample::run(&open(&map)?, io::stdin().lock(), json, out)?,
        Verb::Locate(options) => locate::run(&open(&options.map)?, &options, json, out)?,
        Verb::Match(options) => matching::run(&open(&options.map)?, &options, json, out)?,
        Verb::Route { map, from, to } => {
            let route = open(&map)?.route(&from, &to)?;
            if json {
                print_json(&route, out)?
            } else {
                report::route(&route, out)?
            }
            if route.lanes.is_none() {
                status = NO_ROUTE;
            }
        }
        Verb::Export(options) => export::run(options, dem.as_deref())?,
        Verb::Render(options) => render::run(options, dem.as_deref())?,
        Verb::Bake(options) => bake::run(&options, dem.as_deref(), json, out)?,
        Verb::Drive(options) => status = drive::run(&open(&options.setup.map)?, &options, json, out)?,
        Verb::Lidar(options) => lidar::run(&open(&options.setup.map)?, &options, json, out)?,
        Verb::Record(options) => record::run(&open(&options.setup.map)?, &options)?,
        Verb::Serve(options) => serve::run(options, dem.as_deref(), json, out)?,
        Verb::Completions { shell } => out.write_all(&arguments::completions(shell))?,
    }
    out.flush()?;
    Ok(status)
}
