//! What a map means to traffic. Right values come from the ASAM standard, and from Lanelet2's rules for Germany.

mod access;
mod controls;
mod lanelets;
mod speed_signs;
mod vector_map;
mod virtual_junctions;

use roadlens_drive::DriveOptions;
use roadlens_engine::Map;
use roadlens_testing::{drive::trace, xodr::*, *};

/// In km/h, with its source, as the inspector gives them.
fn limit(map: &Map, lane: &str, s: f64) -> Option<(f64, String)> {
    let rule = lane_named(map, &format!("{lane} at {s}")).rules.limit?;
    Some((rule.speed.map_or(f64::INFINITY, |speed| (speed * 360.0).round() / 100.0), rule.origin.text))
}

fn kmh(map: &Map, lane: &str, s: f64) -> Option<f64> {
    limit(map, lane, s).map(|(speed, _)| speed)
}

fn users(map: &Map, lane: &str, s: f64) -> String {
    lane_named(map, &format!("{lane} at {s}")).rules.participants.join(" ")
}

/// On the right of its road, and facing those who drive with s unless its attributes say otherwise.
fn sign(id: &str, s: f64, attributes: &str, inside: &str) -> String {
    let usual = |name: &str, value| if attributes.contains(name) { String::new() } else { format!("{name}'{value}'") };
    let (orientation, height) = (usual("orientation=", "+"), usual("zOffset=", "2"));
    format!("<signal id='{id}' s='{s}' t='-6' {height} {orientation} {attributes}>{inside}</signal>")
}

fn speed_sign(id: &str, s: f64, value: u32) -> String {
    sign(id, s, &format!("country='DE' type='274' subtype='{value}' value='{value}' unit='km/h'"), "")
}

fn rural(limit: &str) -> String {
    format!("<type s='0' type='rural'><speed max='{limit}' unit='km/h'/></type>")
}

/// The lowest speed of a lone car between two values of x.
fn slowest(map: &Map, from: &str, [low, high]: [f64; 2]) -> f64 {
    let options = DriveOptions { from: Some(from.into()), ..DriveOptions::default() };
    let rows = trace(map, &options, 40.0).into_iter().flatten().filter(|row| row.vehicle == 0);
    rows.filter(|row| (low..high).contains(&row.x)).map(|row| row.speed).reduce(f64::min).expect("the car gets there")
}
