//! Writes a row for each event, once all of the recording has been read.

use std::io::Write;

use anyhow::{Result, bail, ensure};
use roadlens_engine::Map;
use roadlens_matching::EventKind;
use roadlens_overlay::{ReplayLoader, TrackEvent};
use roadlens_source::rounded;
use roadlens_tracks::TrackReader;
use serde::Serialize;

use super::options::misfit_warning;
use crate::{Syntax, print_json};

const HEADER: [&str; 9] = ["time", "end", "track", "event", "from", "lane", "x", "y", "top_speed"];

#[derive(Serialize)]
struct Row {
    time: f64,
    end: f64,
    track: String,
    event: EventKind,
    from: String,
    lane: String,
    x: f64,
    y: f64,
    top_speed: f64,
}

pub fn write(map: &Map, reader: TrackReader, warn: &dyn Fn(&str), json: bool, out: &mut impl Write) -> Result<()> {
    let snapshot = map.snapshot();
    let mut loader = ReplayLoader::new(reader, snapshot.network.clone(), snapshot.georeference.clone());
    while loader.read_on()? {}
    let replay = loader.finish();
    replay.warnings.iter().for_each(|warning| warn(warning));
    // An empty list would pass for a faultless drive.
    ensure!(replay.has_times, "its poses have no times, which events need");
    if let Some(misfit) = &replay.misfit {
        bail!(misfit_warning(misfit, Syntax::Flags));
    }
    let cell = |text: String| if json { text } else { roadlens_source::spreadsheet_text(text) };
    let rows =
        replay.events().map(|(id, TrackEvent { kind, time, end, position: [x, y, _], lanes, top_speed, .. })| {
            let ([from, lane], top_speed) = (lanes.map(cell), rounded(top_speed, 3));
            Row { time, end, track: cell(id.into()), event: kind, from, lane, x, y, top_speed }
        });
    if json {
        return Ok(print_json(&rows.collect::<Vec<_>>(), out)?);
    }
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    table.write_record(HEADER)?;
    rows.into_iter().try_for_each(|row| table.serialize(row))?;
    Ok(table.flush()?)
}
