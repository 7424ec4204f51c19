//! The `match` verb.

mod events;
mod options;
mod poses;

use std::{
    fs::File,
    io::{self, Read},
};

use anyhow::{Context, Result, anyhow, ensure};
use roadlens_engine::Map;
use roadlens_tracks::{TrackError, TrackReader};

pub use self::options::Options;
use crate::{report, stdout::Stdout};

fn open(map: &Map, options: &Options, is_piped: bool) -> Result<TrackReader> {
    ensure!(!options.tracks.is_dir(), "it is a folder; name the recording in it");
    let input: Box<dyn Read> = if is_piped { Box::new(io::stdin()) } else { Box::new(File::open(&options.tracks)?) };
    TrackReader::open(input, &options.track_options(), map.snapshot().frames()).map_err(|error| match &error {
        TrackError::Ambiguous { question, .. } => anyhow!("{error}; give {}", options::answering(question)),
        _ => error.into(),
    })
}

pub fn run(map: &Map, options: &Options, json: bool, out: &mut Stdout) -> Result<()> {
    let is_piped = options.tracks.as_os_str() == "-";
    let name = if is_piped { "standard input".into() } else { options.tracks.display().to_string() };
    let warn = &|warning: &str| report::warn(&format!("{name}: {warning}"));
    let outcome = open(map, options, is_piped).and_then(|reader| match options.events {
        true => events::write(map, reader, warn, json, out),
        false => poses::write(map, reader, warn, json, out),
    });
    outcome.context(name)
}
