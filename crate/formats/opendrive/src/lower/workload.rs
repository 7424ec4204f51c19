//! Estimates the points of a road's mesh from its records, since a few bytes can ask for billions.

use std::{collections::HashMap, f64::consts::TAU};

use roadlens_geometry::{Cubic, Curve, Piecewise, Station};
use roadlens_network::ReferenceLine;
use roadlens_source::{MAX_POINTS, ReadError, over_limit};

use crate::model::{Lane, Map, Road, RoadMark};

/// A chord may stray this far, so a bow of height h takes √(h / SAG) rows.
const SAG: f64 = 0.006;
const TURN_PER_ROW: f64 = 0.02;
/// A row twists an edge by no more than this, in metres.
const TWIST_PER_ROW: f64 = 0.008;
/// A surface that curves across its lanes has more points in a row.
const COLUMNS_WITH_RELIEF: f64 = 4.0;
const SWAY_ROWS_PER_METRE: f64 = 2.0;
const POINTS_PER_DASH: f64 = 4.0;
/// A map may have this many more than [`MAX_POINTS`] for each byte of its roads. Most real ones have under 1, and the
/// densest that we know 74.
const POINTS_PER_BYTE: f64 = 100.0;
/// This is the side of a square that is meshed in full detail at about the same time, in metres.
const PLACE_SIZE: f64 = 250.0;

/// A part of the map that is meshed at once.
#[derive(PartialEq, Eq, Hash)]
enum MeshGroup<'a> {
    /// A square holds the roads whose middles are in it.
    Square([i64; 2]),
    Junction(&'a str),
}

/// Sums the points of a map's roads. A large map is meshed only where it is looked at, so it may have many.
pub struct Workload<'a> {
    allowed: f64,
    total: f64,
    by_place: HashMap<MeshGroup<'a>, f64>,
}

/// Returns the size of the text that a map's allowances grow with.
pub fn road_bytes(map: &Map) -> f64 {
    map.roads.iter().map(|road| road.span.byte_count() as f64).sum()
}

impl<'a> Workload<'a> {
    pub fn new(map: &Map) -> Self {
        Self { allowed: MAX_POINTS + POINTS_PER_BYTE * road_bytes(map), total: 0.0, by_place: HashMap::new() }
    }

    pub fn add(&mut self, road: &'a Road, points: f64) -> Result<(), ReadError> {
        self.total += points;
        if self.total > self.allowed {
            return Err(over_limit(self.allowed, "points in its mesh, for a file of its size"));
        }
        let middle = road.reference_line.pose(Station::within(road.length / 2.0, [0.0, road.length])).position;
        let square = MeshGroup::Square((middle / PLACE_SIZE).to_array().map(|index| index.floor() as i64));
        for place in [square].into_iter().chain(road.junction.as_deref().map(MeshGroup::Junction)) {
            let sum = self.by_place.entry(place).or_default();
            *sum += points;
            if *sum > MAX_POINTS {
                return Err(over_limit(MAX_POINTS, &format!("points in its mesh in one place, at road {}", road.id)));
            }
        }
        Ok(())
    }
}

fn profile_rows(profile: &Piecewise<Cubic>, range: [f64; 2]) -> f64 {
    let rows = profile.spans_within(range).map(|([from, to], cubic, ds)| {
        let ([_, _, c, d], length) = (cubic.shifted(ds).0, to - from);
        1.0 + ((c.abs() + 1.5 * d.abs() * length) * length * length / 4.0 / SAG).sqrt()
    });
    rows.sum()
}

fn curve_rows(curve: &Curve, length: f64, reach: f64) -> f64 {
    let turn = curve.winding_rate().map_or_else(
        || (curve.pose(curve.length() / 2.0).curvature.abs() * curve.true_length()).min(TAU),
        |rate| rate * length,
    );
    let outer_length = length * curve.true_length() / curve.length() + turn * reach;
    1.0 + (turn / TURN_PER_ROW).max((turn * outer_length / (8.0 * SAG)).sqrt())
}

fn rows(reference_line: &ReferenceLine, lanes: &[&Lane], range: [f64; 2]) -> f64 {
    let across = || lanes.iter().map(|lane| lane.band.extent.profile()).chain([&reference_line.lane_offset]);
    let reach: f64 = across().map(|profile| profile.magnitude_and_variation(range).0).sum();
    let angles = [&reference_line.roll, &reference_line.crossfall[0], &reference_line.crossfall[1]];
    let profiles: f64 =
        across().chain(angles).chain([&reference_line.elevation]).map(|each| profile_rows(each, range)).sum();
    let twist: f64 = angles.map(|angle| angle.magnitude_and_variation(range).1 * reach / TWIST_PER_ROW).iter().sum();
    let plan: f64 =
        reference_line.plan.spans_within(range).map(|([from, to], curve, _)| curve_rows(curve, to - from, reach)).sum();
    let heights = lanes.iter().map(|lane| lane.band.heights.starts_within(range).count());
    let steps = heights.sum::<usize>() + reference_line.relief.starts_within(range).count();
    let strips =
        reference_line.strips.iter().flat_map(|strips| strips.profiles()).map(|each| profile_rows(each, range));
    let steps = steps as f64
        + strips.sum::<f64>()
        + reference_line.strips.as_ref().map_or(0.0, |strips| {
            strips.profiles().map(|each| each.magnitude_and_variation(range).1).sum::<f64>() * reach / TWIST_PER_ROW
        });
    // The profiles' first records all start on the section's first row.
    let shared =
        across().chain(angles).chain([&reference_line.elevation]).filter(|profile| !profile.is_empty()).count();
    (profiles - shared as f64).max(0.0) + twist + plan + steps + 1.0
}

fn mark_points(marks: &Piecewise<RoadMark>, rows: f64, range: [f64; 2]) -> f64 {
    let points = marks.spans_within(range).flat_map(|([from, to], mark, _)| {
        let sway = mark.sway.as_ref().map(|sway| sway.records().len() as f64);
        mark.lines.iter().map(move |line| {
            let length = line.length.map_or(to - from, |length| length.clamp(0.0, to - from));
            let rows = 2.0
                + rows * length / (range[1] - range[0]).max(1e-3)
                + sway.map_or(0.0, |records| records + SWAY_ROWS_PER_METRE * length);
            2.0 * rows + line.pattern.map_or(0.0, |[dash, gap]| POINTS_PER_DASH * length / (dash + gap))
        })
    });
    points.sum()
}

/// Estimates a road's points, and stops counting once past `enough`.
pub fn points(road: &Road, enough: f64) -> f64 {
    let columns = if road.reference_line.has_relief() { COLUMNS_WITH_RELIEF } else { 1.0 };
    let (mut sides, mut centre, mut points) = ([&[][..]; 2], &Piecewise::default(), 0.0);
    for (index, section) in road.sections.iter().enumerate() {
        let end = road.sections.get(index + 1).map_or(road.length, |next| next.s);
        let range = [section.s, end].map(|s| s.clamp(0.0, road.length));
        sides = [0, 1].map(|side| section.sides[side].as_deref().unwrap_or(sides[side]));
        if !section.centre_marks.is_empty() {
            centre = &section.centre_marks;
        }
        let lanes: Vec<_> = sides.into_iter().flatten().collect();
        let rows = rows(&road.reference_line, &lanes, range) + road.speed_limits.starts_within(range).count() as f64;
        let marks = lanes.iter().map(|lane| &lane.marks).chain([centre]).map(|marks| mark_points(marks, rows, range));
        points += rows * (lanes.len() as f64 + 1.0) * (columns + 1.0) + marks.sum::<f64>();
        if points > enough {
            break;
        }
    }
    points
}
