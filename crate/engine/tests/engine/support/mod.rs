pub mod obj;
pub mod xodr;

use glam::DVec3;
use roadlens_engine::{ExportFormat, Inspection, Map};
use roadlens_scene::Ray;
use serde_json::Value;

pub const SAMPLE_TOWN: &str = include_str!("../../../../../static/sample-town.xodr");

pub fn open(text: &str) -> Map {
    Map::open(text.as_bytes(), &|_| ()).unwrap()
}

pub fn refusal(bytes: &[u8]) -> String {
    Map::open(bytes, &|_| ()).err().expect("the map is refused").to_string()
}

pub fn rules(map: &Map) -> Vec<&'static str> {
    map.findings().map(|finding| finding.rule).collect()
}

pub fn look_down(map: &Map, x: f64, y: f64) -> Inspection {
    map.pick(Ray { origin: DVec3::new(x, y, 500.0), direction: DVec3::NEG_Z }).expect("a lane is there")
}

pub fn exported(map: &Map, format: ExportFormat) -> String {
    let mut bytes = Vec::new();
    map.export(format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// One lane of the exported lane graph.
pub fn graph_lane(map: &Map, id: &str) -> Value {
    let graph: Value = serde_json::from_str(&exported(map, ExportFormat::LaneGraph)).unwrap();
    graph["lanes"].as_array().unwrap().iter().find(|lane| lane["id"] == id).expect("the lane is listed").clone()
}

#[track_caller]
pub fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
