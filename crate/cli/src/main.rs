//! The `roadlens` command.

mod export;
mod info;
mod sample;

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use roadlens_engine::{MAX_INPUT_BYTES, Map};

const UNUSABLE_INPUT: u8 = 2;

/// Reads, samples and exports OpenDRIVE road maps.
#[derive(Parser)]
#[command(name = "roadlens", version)]
struct Arguments {
    #[command(subcommand)]
    verb: Verb,
    /// Print JSON in place of text for people
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Verb {
    /// Show a map's format, name and counts
    Info { map: PathBuf },
    /// Read CSV rows of road,s,lane from standard input, and write the lane centre at each
    Sample { map: PathBuf },
    /// Write the lane graph (.json) or the mesh (.obj)
    Export {
        map: PathBuf,
        /// The file to write; its ending chooses the format
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

fn main() -> ExitCode {
    let Err(error) = run(Arguments::parse()) else { return ExitCode::SUCCESS };
    // A reader such as `head` has seen all that it wants.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("roadlens: {}", printable(&format!("{error:#}")));
    ExitCode::from(UNUSABLE_INPUT)
}

fn run(Arguments { verb, json }: Arguments) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match verb {
        Verb::Info { map } => info::print(&open(&map)?, json, &mut out)?,
        Verb::Sample { map } => sample::print(&open(&map)?, io::stdin().lock(), json, &mut out)?,
        Verb::Export { map, output } => {
            let format = export::format(&map, &output)?;
            export::save(&open(&map)?, format, &output)?;
        }
    }
    Ok(out.flush()?)
}

fn open(path: &Path) -> Result<Map> {
    let read = || -> Result<Map> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Map::open(&bytes, &|_| ())?)
    };
    read().with_context(|| path.display().to_string())
}

/// Text from a map must not steer the terminal.
fn printable(text: &str) -> String {
    let escape = |character: char| {
        if character.is_control() { character.escape_default().to_string() } else { character.into() }
    };
    text.chars().map(escape).collect()
}
