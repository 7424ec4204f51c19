//! Writes a row for each pose, while the recording is read.

use std::io::Write;

use anyhow::Result;
use roadlens_engine::Map;
use roadlens_matching::{MatchWindow, Matched, Matcher};
use roadlens_source::parallel;
use roadlens_tracks::{Track, TrackReader};
use serde::Serialize;

use super::options::misfit_warning;
use crate::stdout::Stdout;

const HEADER: &str = "time,track,x,y,z,heading,lane,s,offset,distance\n";
/// A thread writes so many rows at once.
const ROWS_AT_ONCE: usize = 4096;

#[derive(Serialize)]
struct Row {
    time: Option<f64>,
    track: Option<String>,
    x: f64,
    y: f64,
    z: Option<f64>,
    heading: Option<f64>,
    lane: Option<String>,
    s: Option<f64>,
    offset: Option<f64>,
    distance: Option<f64>,
}

/// Gives the text of some rows. In JSON, each starts with a comma.
fn written(matched: &[Matched], tracks: &[Track], map: &Map, json: bool) -> Result<Vec<u8>> {
    let cell = |text: String| if json { text } else { roadlens_source::spreadsheet_text(text) };
    let rounded = |value: f64| (value * 1e4).round() / 1e4 + 0.0;
    let rows = matched.iter().map(|Matched { pose, on, .. }| Row {
        time: pose.time,
        track: Some(&tracks[pose.track as usize].id).filter(|id| !id.is_empty()).map(|id| cell(id.clone())),
        x: pose.point.x,
        y: pose.point.y,
        z: pose.z,
        heading: pose.heading,
        lane: on.map(|on| cell(map.network().directed_lane_name(on.lane))),
        s: on.map(|on| rounded(on.abreast.s)),
        offset: on.map(|on| rounded(on.offset())),
        distance: on.map(|on| rounded(on.distance)),
    });
    if json {
        let mut text = Vec::new();
        for row in rows {
            text.push(b',');
            crate::print_json(&row, &mut text)?;
        }
        return Ok(text);
    }
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| table.serialize(row))?;
    Ok(table.into_inner()?)
}

pub fn write(map: &Map, reader: TrackReader, warn: &dyn Fn(&str), json: bool, out: &mut Stdout) -> Result<()> {
    let snapshot = map.snapshot();
    let (matcher, mut window, mut is_first) = (Matcher::new(snapshot.network.clone()), MatchWindow::new(reader), true);
    while !out.is_closed() {
        window.advance(&matcher)?;
        window.reader.take_warnings().iter().for_each(|warning| warn(warning));
        let matched = window.batch();
        if matched.is_empty() {
            break;
        }
        if is_first {
            let misfit = matcher.misfit(matched, window.reader.alignment(), snapshot.georeference.as_ref());
            misfit.iter().for_each(|misfit| warn(&misfit_warning(misfit)));
            out.write_all(if json { "[" } else { HEADER }.as_bytes())?;
        }
        let (runs, tracks) = (matched.chunks(ROWS_AT_ONCE).collect::<Vec<_>>(), window.reader.tracks());
        for text in parallel::in_batches(&runs, |run| written(run, tracks, map, json)) {
            out.write_all(&text?[usize::from(std::mem::take(&mut is_first) && json)..])?;
        }
    }
    Ok(out.write_all(if json { b"]\n" } else { b"" })?)
}
