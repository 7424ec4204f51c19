//! The command's verbs, and the options that they share.

use std::{ffi::OsString, path::PathBuf};

use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::{
    bake, check, diff, drive, export, files::MAP_HELP, lidar, locate, matching, record, render, rules, serve, table,
};

/// Each shared option comes with the verbs that have no use for it, and whose help therefore leaves it out.
const UNUSED_BY: [(&str, &[&str]); 3] = [
    ("json", &["export", "render", "record", "completions"]),
    ("dem", &["check", "rules", "completions"]),
    ("threads", &["rules", "serve", "completions"]),
];

/// Shows, checks, compares and converts OpenDRIVE, Lanelet2, Apollo and Vector Map road maps.
#[derive(Parser)]
#[command(name = "roadlens", version, after_help = example("serve town.xodr"))]
pub struct Arguments {
    #[command(subcommand)]
    pub verb: Verb,
    /// Print JSON in place of text for people
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
    /// Drape the map on a GeoTIFF elevation model
    #[arg(long, global = true, value_name = "FILE", display_order = 101)]
    pub dem: Option<PathBuf>,
    /// How many threads read, check and mesh [default: one for each core]
    #[arg(long, global = true, value_name = "COUNT", display_order = 102)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Show the map in the viewer on 127.0.0.1, and follow its changes on disk
    #[command(after_help = example("serve town.xodr drive.csv"))]
    Serve(serve::Options),
    /// Show a map's format, name and counts
    #[command(after_help = example("info town.xodr"))]
    Info {
        #[arg(help = MAP_HELP)]
        map: PathBuf,
    },
    /// List what is wrong with one or more maps
    #[command(after_help = example("check town.xodr -o report.html"))]
    Check(check::Options),
    /// List the rules of `check`, or explain one
    #[command(after_help = example("rules topology.dead-end"))]
    Rules(rules::Options),
    /// List what has changed between two versions of a map, in any formats
    #[command(after_help = example("diff old.xodr new.xodr --tolerance 0.1"))]
    Diff(diff::Options),
    /// Write a table of the lanes, roads, junctions or signals as CSV
    #[command(after_help = example("table town.xodr --where 'drivable and min_radius < 30' --sort min_radius"))]
    Table(table::Options),
    /// Read CSV rows of road,s,lane from standard input, and write the lane centre at each
    #[command(after_help = example("sample town.xodr < places.csv"))]
    Sample {
        /// An OpenDRIVE map
        map: PathBuf,
    },
    /// Find the lanes, latitude and longitude at a position
    #[command(after_help = example("locate town.xodr 178 114"))]
    Locate(locate::Options),
    /// Find the lane of each pose of a recorded drive
    #[command(after_help = example("match town.xodr drive.csv --events"))]
    Match(matching::Options),
    /// Find the shortest way from one lane to another
    #[command(allow_negative_numbers = true, after_help = example("route town.xodr 12/0/-1 11/2/-1"))]
    Route {
        #[arg(help = MAP_HELP)]
        map: PathBuf,
        /// The name of the first lane, such as ROAD/SECTION/LANE or a lanelet's id
        from: String,
        /// The name of the last lane
        to: String,
    },
    /// Write a mesh (.glb, .obj), GIS features (.geojson), Lanelet2 (.osm), OpenDRIVE (.xodr) or the lane graph (.json)
    #[command(after_help = example("export town.xodr --origin 48.1,11.6 -o town.osm"))]
    Export(export::Options),
    /// Draw a picture of the map, as .png or .svg
    #[command(after_help = example("render town.xodr --view 'top of junction:100' -o junction.svg"))]
    Render(render::Options),
    /// Write tiles and shards that any static host can serve to the viewer
    #[command(after_help = example("bake town.xodr -o site/town"))]
    Bake(bake::Options),
    /// Drive cars over a map, and write where each is at every step
    #[command(after_help = example("drive town.xodr --vehicles 20 --seconds 30 > cars.csv"))]
    Drive(drive::Options),
    /// Save what a lidar on a car sees, as .pcd
    #[command(after_help = example("lidar town.xodr --time 10 -o scan.pcd"))]
    Lidar(Box<lidar::Options>),
    /// Save a drive as ROS 2 messages, in an .mcap file
    #[command(after_help = example("record town.xodr --seconds 10 -o drive.mcap"))]
    Record(Box<record::Options>),
    /// Print the script with which a shell completes verbs and options
    #[command(after_help = example("completions bash > roadlens.bash"))]
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
}

fn example(words: &str) -> String {
    format!("Example:\n  roadlens {words}")
}

fn command() -> Command {
    let command = Arguments::command();
    let shared: Vec<_> = command.get_arguments().cloned().collect();
    command.mut_subcommands(|verb| {
        let is_unused = |id: &str| UNUSED_BY.iter().any(|(own, verbs)| *own == id && verbs.contains(&verb.get_name()));
        let unused: Vec<_> = shared.iter().filter(|option| is_unused(option.get_id().as_str())).cloned().collect();
        verb.args(unused.into_iter().map(|option| option.hide(true)))
    })
}

/// Ends the process where the arguments are unusable, or ask for help.
pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Arguments {
    Arguments::from_arg_matches(&command().get_matches_from(arguments)).unwrap_or_else(|error| error.exit())
}

pub fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "roadlens", &mut script);
    script
}
