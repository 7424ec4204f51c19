//! Builds maps that are small enough to have closed forms, and opens them. Only tests use it.

pub mod drive;
pub mod obj;
pub mod osm;
pub mod picture;
pub mod stored;
pub mod xodr;

use std::io::{Cursor, Write};

use glam::DVec3;
use proptest::test_runner::{Config, RngSeed};
use roadlens_check::{Finding, Severity};
use roadlens_engine::Map;
use roadlens_export::ExportFormat;
use roadlens_format::InputFile;
use roadlens_query::{Inspection, LaneSpot};
use roadlens_scene::Ray;
use roadlens_terrain::Heights;
use serde_json::Value;

pub const SAMPLE_TOWN: &str = include_str!("../../../../static/sample-town.xodr");

pub const FORK: &str = include_str!("../../../../tests/maps/fork.osm");

pub const APOLLO_CROSSING: &str = include_str!("../../../../tests/maps/base_map.txt");

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

fn input(files: &[(&str, &[u8])]) -> Vec<InputFile> {
    files.iter().map(|(name, bytes)| InputFile::new(*name, *bytes)).collect()
}

/// Files by name; a refusal as its message.
pub fn open_files(files: &[(&str, &[u8])], heights: Heights) -> Result<Map, String> {
    Map::open(input(files), heights, &|_| ()).map_err(|error| error.to_string())
}

pub fn open(contents: impl AsRef<[u8]>) -> Map {
    open_files(&[("map", contents.as_ref())], Heights::Own).unwrap()
}

pub fn refusal(bytes: &[u8]) -> String {
    open_files(&[("map", bytes)], Heights::Own).err().expect("the map is refused")
}

pub fn check_files(files: &[(&str, &[u8])]) -> Vec<Finding> {
    roadlens_engine::check(input(files)).unwrap_or_else(|refusal| vec![refusal.into()])
}

/// A refusal is one of them.
pub fn findings(contents: impl AsRef<[u8]>) -> Vec<Finding> {
    check_files(&[("map", contents.as_ref())])
}

/// The rules of the errors and warnings, with ASAM's in their short form.
pub fn faults(findings: Vec<Finding>) -> Vec<&'static str> {
    let faults = findings.into_iter().filter(|finding| finding.severity != Severity::Note);
    faults.filter_map(|finding| finding.rule.rsplit(':').next()).collect()
}

pub fn rules(contents: impl AsRef<[u8]>) -> Vec<&'static str> {
    faults(findings(contents))
}

pub fn pick(map: &Map, x: f64, y: f64) -> Option<Inspection> {
    map.pick(Ray::from_eye(DVec3::new(x, y, 500.0), DVec3::NEG_Z))
}

pub fn id_at(map: &Map, x: f64, y: f64) -> String {
    pick(map, x, y).expect("something is there").id
}

/// What the inspector lists under a label.
pub fn linked(map: &Map, id: &str, label: &str) -> Vec<String> {
    let links = map.inspect(id).expect("the item exists").links;
    links.into_iter().find(|(own, _)| own == label).map(|(_, ids)| ids).unwrap_or_default()
}

pub fn look_down(map: &Map, x: f64, y: f64) -> LaneSpot {
    pick(map, x, y).and_then(|found| found.lane).expect("a lane is there")
}

pub fn lane_named(map: &Map, id: &str) -> LaneSpot {
    map.inspect(id).and_then(|found| found.lane).expect("the lane exists")
}

pub fn exported(map: &Map, format: ExportFormat) -> String {
    let mut bytes = Vec::new();
    map.export(format, &Default::default(), &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// One lane of the exported lane graph.
pub fn graph_lane(map: &Map, id: &str) -> Value {
    let graph: Value = serde_json::from_str(&exported(map, ExportFormat::LaneGraph)).unwrap();
    graph["lanes"].as_array().unwrap().iter().find(|lane| lane["id"] == id).expect("the lane is listed").clone()
}

/// Packs a file beside a README.
pub fn zip(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("README", &b"A map."[..]), (name, bytes)] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
