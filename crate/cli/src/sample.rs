use std::io::{Read, Write};

use anyhow::{Context, Result, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};
use roadlens_engine::{Map, Sample};
use serde::Serialize;

const QUERY: [&str; 3] = ["road", "s", "lane"];
const HEADER: [&str; 10] = ["road", "s", "lane", "t", "width", "x", "y", "z", "hdg", "curvature"];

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

pub fn print(map: &Map, input: impl Read, json: bool, out: &mut impl Write) -> Result<()> {
    let sampler = map.sampler();
    let rows = read_queries(input).context("standard input")?.into_iter().map(|(road, s, lane)| {
        let sample = sampler.sample(&road, s, lane);
        let field = |value: fn(Sample) -> f64| sample.map(|sample| value(sample) + 0.0);
        Row {
            road,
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
        rows.into_iter().try_for_each(|row| table.serialize(row))?;
        table.into_inner()?
    };
    Ok(out.write_all(&text)?)
}

fn read_queries(mut input: impl Read) -> Result<Vec<(String, f64, i32)>> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_damaged, "the text is not UTF-8, nor UTF-16 with a byte order mark");
    // The separator is the one under which the header has our columns.
    let table = b",;\t".iter().find_map(|separator| {
        let reader = ReaderBuilder::new()
            .delimiter(*separator)
            .has_headers(false)
            .flexible(true)
            .trim(Trim::All)
            .from_reader(text.as_bytes());
        let mut records = reader
            .into_records()
            .filter(|record| !record.as_ref().is_ok_and(|record| record.iter().all(str::is_empty)));
        let header = records.next()?.ok()?;
        let [road, s, lane] = QUERY.map(|name| header.iter().position(|column| column.eq_ignore_ascii_case(name)));
        Some(([road?, s?, lane?], header.len(), records))
    });
    let (columns, width, records) = table.context("the first row must be a header with the columns road,s,lane")?;
    let query = |record: csv::Result<StringRecord>| {
        let record = record?;
        parse_query(&record, columns, width)
            .with_context(|| format!("line {}", record.position().map_or(0, csv::Position::line)))
    };
    records.map(query).collect()
}

fn parse_query(record: &StringRecord, columns: [usize; 3], width: usize) -> Result<(String, f64, i32)> {
    ensure!(
        record.iter().skip(width).all(str::is_empty),
        "there are more fields than in the header; is a decimal comma unquoted?"
    );
    let [road, s, lane] = columns.map(|column| record.get(column).unwrap_or_default());
    let number = |text: &str| text.replacen(',', ".", 1).parse().ok().filter(|number: &f64| number.is_finite());
    let lane_id = number(lane).filter(|id| *id == f64::from(*id as i32));
    Ok((
        road.to_owned(),
        number(s).with_context(|| format!("s is \"{s}\", not a number"))?,
        lane_id.with_context(|| format!("lane is \"{lane}\", not a whole number"))? as i32,
    ))
}
