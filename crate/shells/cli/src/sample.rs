//! The `sample` verb.

use std::io::{Read, Write};

use anyhow::{Context, Result, bail, ensure};
use roadlens_engine::Map;
use roadlens_format::FormatDescription;
use roadlens_query::Sample;
use roadlens_source::{Findings, Row as TableRow, Source, Table, parse_number, spreadsheet_text};
use serde::Serialize;

use crate::report;

/// After this many rows without a place, the others are only counted.
const MAX_EXPLAINED: usize = 10;
const QUERY: [&str; 3] = ["road", "s", "lane"];
const HEADER: [&str; 10] = ["road", "s", "lane", "t", "width", "x", "y", "z", "hdg", "curvature"];

struct Query {
    line: u32,
    road: String,
    s: f64,
    lane: i32,
}

#[derive(Serialize)]
struct Row {
    road: String,
    s: f64,
    lane: i32,
    t: Option<f64>,
    width: Option<f64>,
    x: Option<f64>,
    y: Option<f64>,
    z: Option<f64>,
    hdg: Option<f64>,
    curvature: Option<f64>,
}

pub fn run(map: &Map, input: impl Read, json: bool, out: &mut impl Write) -> Result<()> {
    let FormatDescription { capabilities, noun, .. } = map.format();
    ensure!(capabilities.has_roads, "{noun} has no roads to sample; use export for its lanes");
    let (sampler, mut misses) = (map.sampler(), 0);
    let rows = read_queries(input).context("standard input")?.into_iter().map(|Query { line, road, s, lane }| {
        let sample = sampler.sample(&road, s, lane).map_err(|cause| {
            misses += 1;
            if misses <= MAX_EXPLAINED {
                report::warn(&format!("standard input: line {line}: {cause}"));
            }
        });
        let field = |value: fn(Sample) -> f64| sample.ok().map(|sample| value(sample) + 0.0);
        Row {
            road: sampler.road_id(&road).unwrap_or(&road).to_owned(),
            s,
            lane,
            t: field(|sample| sample.t),
            width: field(|sample| sample.width),
            x: field(|sample| sample.position.x),
            y: field(|sample| sample.position.y),
            z: field(|sample| sample.position.z),
            hdg: field(|sample| sample.heading),
            curvature: field(|sample| sample.curvature),
        }
    });
    let text = if json {
        (serde_json::to_string(&rows.collect::<Vec<_>>())? + "\n").into_bytes()
    } else {
        let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        table.write_record(HEADER)?;
        rows.into_iter().try_for_each(|row| table.serialize(Row { road: spreadsheet_text(row.road), ..row }))?;
        table.into_inner()?
    };
    if misses > MAX_EXPLAINED {
        report::warn(&format!("standard input: {} more rows name no place", misses - MAX_EXPLAINED));
    }
    Ok(out.write_all(&text)?)
}

fn read_queries(mut input: impl Read) -> Result<Vec<Query>> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    let (mut source, findings) = (Source::default(), Findings::default());
    let file = source.add("", bytes, &findings);
    ensure!(findings.into_sorted().is_empty(), "the text is not UTF-8, nor UTF-16 with a byte order mark");
    let table = Table::parse(&source, file, &QUERY).context("there is no header with the columns road,s,lane")?;
    let query = |row: TableRow| {
        let line = source.place(row.span()).line;
        parse_query(row, line).with_context(|| format!("line {line}"))
    };
    table.rows().map(query).collect()
}

fn parse_query(row: TableRow, line: u32) -> Result<Query> {
    if let Some(fault) = row.fault() {
        bail!(fault);
    }
    let [road, s, lane] = QUERY.map(|column| row.text(column));
    let lane_id = parse_number(lane).filter(|id| *id == f64::from(*id as i32));
    Ok(Query {
        line,
        road: road.to_owned(),
        s: parse_number(s).with_context(|| format!("s is \"{s}\", not a number"))?,
        lane: lane_id.with_context(|| format!("lane is \"{lane}\", not a whole number"))? as i32,
    })
}
