//! Writes a row for each pose, while the recording is read.

use std::io::Write;

use anyhow::Result;
use roadlens_engine::Map;
use roadlens_matching::{Matched, Matcher};
use roadlens_source::{parallel, spreadsheet_text};
use roadlens_tracks::{Track, TrackReader};
use serde::Serialize;

use super::recording::Batches;
use crate::{Syntax, stdout::Stdout};

const HEADER: &str = "time,track,x,y,z,heading,lane,s,offset,distance\n";
/// A thread writes so many rows at once.
const ROWS_AT_ONCE: usize = 4096;

#[derive(Serialize)]
pub struct Row {
    pub time: Option<f64>,
    pub track: Option<String>,
    pub x: f64,
    pub y: f64,
    pub z: Option<f64>,
    pub heading: Option<f64>,
    pub lane: Option<String>,
    pub s: Option<f64>,
    pub offset: Option<f64>,
    pub distance: Option<f64>,
}

impl Row {
    pub fn new(Matched { pose, on, .. }: &Matched, tracks: &[Track], map: &Map) -> Self {
        let rounded = |value: f64| roadlens_source::rounded(value, 4);
        Self {
            time: pose.time,
            track: Some(&tracks[pose.track as usize].id).filter(|id| !id.is_empty()).cloned(),
            x: pose.point.x,
            y: pose.point.y,
            z: pose.z,
            heading: pose.heading,
            lane: on.map(|on| map.network().directed_lane_name(on.lane)),
            s: on.map(|on| rounded(on.abreast.s)),
            offset: on.map(|on| rounded(on.offset())),
            distance: on.map(|on| rounded(on.distance)),
        }
    }
}

/// Gives the text of some rows. In JSON, each starts with a comma.
fn written(matched: &[Matched], tracks: &[Track], map: &Map, json: bool) -> Result<Vec<u8>> {
    let rows = matched.iter().map(|matched| Row::new(matched, tracks, map));
    if json {
        let mut text = Vec::new();
        for row in rows {
            text.push(b',');
            crate::print_json(&row, &mut text)?;
        }
        return Ok(text);
    }
    let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
    for row in rows {
        let [track, lane] = [row.track, row.lane].map(|text| text.map(spreadsheet_text));
        table.serialize(Row { track, lane, ..row })?;
    }
    Ok(table.into_inner()?)
}

pub fn write(map: &Map, reader: TrackReader, warn: &dyn Fn(&str), json: bool, out: &mut Stdout) -> Result<()> {
    let matcher = Matcher::new(map.snapshot().network.clone());
    let (mut batches, mut is_first) = (Batches::new(map, &matcher, reader, Syntax::Flags), true);
    while !out.is_closed()
        && let Some((matched, tracks)) = batches.advance(warn)?
    {
        if is_first {
            out.write_all(if json { "[" } else { HEADER }.as_bytes())?;
        }
        let runs = Vec::from_iter(matched.chunks(ROWS_AT_ONCE));
        for text in parallel::in_batches(&runs, |run| written(run, tracks, map, json)) {
            out.write_all(&text?[usize::from(std::mem::take(&mut is_first) && json)..])?;
        }
    }
    Ok(out.write_all(if json { b"]\n" } else { b"" })?)
}
