//! The `match` verb.

mod events;
mod options;
mod poses;
mod recording;

use std::io;

use anyhow::{Context, Result};
use roadlens_engine::Map;

pub use self::{
    options::{Options, misfit_warning},
    poses::Row,
    recording::{Batches, open_file},
};
use crate::{Syntax, progress, report, stdout::Stdout};

pub(crate) fn run(map: &Map, options: &Options, json: bool, out: &mut Stdout) -> Result<()> {
    let is_piped = options.tracks.as_os_str() == "-";
    let name = if is_piped { "standard input".into() } else { options.tracks.display().to_string() };
    let warn = &|warning: &str| report::warn(&format!("{name}: {warning}"));
    if !options.events {
        progress::make_way_for_rows();
    }
    let reader = match is_piped {
        true => recording::open(map, io::stdin(), &options.track_options(), Syntax::Flags),
        false => open_file(map, &options.tracks, options.track_options(), Syntax::Flags),
    };
    let outcome = reader.and_then(|reader| match options.events {
        true => events::write(map, reader, warn, json, out),
        false => poses::write(map, reader, warn, json, out),
    });
    outcome.context(name)
}
