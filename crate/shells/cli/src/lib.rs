//! The `roadlens` command, and the parts of it that the Python package shares. Internal: not a public interface.

mod bake;
pub mod check;
pub mod diff;
mod drive;
pub mod export;
pub mod files;
mod lidar;
pub mod locate;
pub mod matching;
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
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::{Parser, Subcommand};
use roadlens_drive::DriveError;
use serde::Serialize;

use self::stdout::Stdout;
pub use self::syntax::Syntax;

const NO_ROUTE: u8 = 1;
const FAULTY: u8 = 1;
const CHANGED: u8 = 1;
const UNUSABLE_INPUT: u8 = 2;

/// Reads, checks, queries, drives and exports OpenDRIVE, Lanelet2, Apollo and Vector Map road maps. MAP is a file, a zip or a folder.
#[derive(Parser)]
#[command(name = "roadlens", version)]
struct Arguments {
    #[command(subcommand)]
    verb: Verb,
    /// Print JSON in place of text for people
    #[arg(long, global = true)]
    json: bool,
    /// Drape the map on a GeoTIFF elevation model
    #[arg(long, global = true, value_name = "FILE")]
    dem: Option<PathBuf>,
    /// How many threads read, check and mesh [default: one for each core]
    #[arg(long, global = true, value_name = "COUNT", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Subcommand)]
enum Verb {
    /// Show a map's format, name and counts
    Info { map: PathBuf },
    /// List what is wrong with one or more maps
    Check(check::Options),
    /// List the rules of `check`, or explain one
    Rules(rules::Options),
    /// List what has changed between two versions of a map, in any formats
    Diff(diff::Options),
    /// Write a table of the lanes, roads, junctions or signals as CSV
    Table(table::Options),
    /// Read CSV rows of road,s,lane from standard input, and write the lane centre at each
    Sample { map: PathBuf },
    /// Find the lanes, latitude and longitude at a position
    Locate(locate::Options),
    /// Find the lane of each pose of a recorded drive
    Match(matching::Options),
    /// Find the shortest way from one lane to another
    #[command(allow_negative_numbers = true)]
    Route { map: PathBuf, from: String, to: String },
    /// Write a mesh (.glb, .obj), GIS features (.geojson), Lanelet2 (.osm), OpenDRIVE (.xodr) or the lane graph (.json)
    Export(export::Options),
    /// Draw a picture of the map, as .png or .svg
    Render(render::Options),
    /// Write tiles and shards that any static host can serve to the viewer
    Bake(bake::Options),
    /// Drive cars over a map, and write where each is at every step
    Drive(drive::Options),
    /// Save what a lidar on a car sees, as .pcd
    Lidar(Box<lidar::Options>),
    /// Save a drive as ROS 2 messages, in an .mcap file
    Record(Box<record::Options>),
    /// Show the map in the viewer on 127.0.0.1, and follow its changes on disk
    Serve(serve::Options),
}

fn finite_number(text: &str) -> Result<f64, &'static str> {
    roadlens_source::parse_number(text).ok_or("it is not a finite number")
}

/// Runs the command and gives its exit status. It takes over the process, which `--help` or a signal may end.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    files::take_over_signals();
    run(Arguments::parse_from(arguments)).unwrap_or_else(|error| {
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
    }
    out.flush()?;
    Ok(status)
}
