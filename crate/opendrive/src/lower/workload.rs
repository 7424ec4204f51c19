//! Estimates the points of a road's mesh from its records, since a few bytes can ask for billions.

use std::f64::consts::TAU;

use roadlens_geometry::{Cubic, Curve, Piecewise};
use roadlens_network::Spine;

use crate::model::{Lane, Road, RoadMark};

/// A chord may stray this far, so a bow of height h takes the root of h over this in rows.
const SAG: f64 = 0.006;
const TURN_PER_ROW: f64 = 0.02;
/// A row twists an edge by no more than this, in metres.
const TWIST_PER_ROW: f64 = 0.008;
/// A surface that curves across its lanes has more points in a row.
const COLUMNS_WITH_RELIEF: f64 = 4.0;
const SWAY_ROWS_PER_METRE: f64 = 2.0;
const POINTS_PER_DASH: f64 = 4.0;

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

fn rows(spine: &Spine, lanes: &[&Lane], range: [f64; 2]) -> f64 {
    let across = || lanes.iter().map(|lane| lane.band.extent.profile()).chain([&spine.lane_offset]);
    let reach: f64 = across().map(|profile| profile.swing(range).0).sum();
    let angles = [&spine.roll, &spine.crossfall[0], &spine.crossfall[1]];
    let profiles: f64 = across().chain(angles).chain([&spine.elevation]).map(|each| profile_rows(each, range)).sum();
    let twist: f64 = angles.map(|angle| angle.swing(range).1 * reach / TWIST_PER_ROW).iter().sum();
    let plan: f64 =
        spine.plan.spans_within(range).map(|([from, to], curve, _)| curve_rows(curve, to - from, reach)).sum();
    let heights = lanes.iter().map(|lane| lane.band.heights.starts_within(range).count());
    let steps = heights.sum::<usize>() + spine.relief.starts_within(range).count();
    let strips = spine.strips.iter().flat_map(|strips| strips.profiles()).map(|each| profile_rows(each, range));
    let steps = steps as f64
        + strips.sum::<f64>()
        + spine.strips.as_ref().map_or(0.0, |strips| {
            strips.profiles().map(|each| each.swing(range).1).sum::<f64>() * reach / TWIST_PER_ROW
        });
    // The profiles' first records all start on the section's first row.
    let shared = across().chain(angles).chain([&spine.elevation]).filter(|profile| !profile.is_empty()).count();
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

/// Gives up counting once past `enough`.
pub fn points(road: &Road, enough: f64) -> f64 {
    let columns = if road.spine.has_relief() { COLUMNS_WITH_RELIEF } else { 1.0 };
    let (mut sides, mut centre, mut points) = ([&[][..]; 2], &Piecewise::default(), 0.0);
    for (index, section) in road.sections.iter().enumerate() {
        let end = road.sections.get(index + 1).map_or(road.length, |next| next.s);
        let range = [section.s, end].map(|s| s.clamp(0.0, road.length));
        sides = [0, 1].map(|side| section.sides[side].as_deref().unwrap_or(sides[side]));
        if !section.centre_marks.is_empty() {
            centre = &section.centre_marks;
        }
        let lanes: Vec<_> = sides.into_iter().flatten().collect();
        let rows = rows(&road.spine, &lanes, range) + road.speed_limits.starts_within(range).count() as f64;
        let marks = lanes.iter().map(|lane| &lane.marks).chain([centre]).map(|marks| mark_points(marks, rows, range));
        points += rows * (lanes.len() as f64 + 1.0) * (columns + 1.0) + marks.sum::<f64>();
        if points > enough {
            break;
        }
    }
    points
}
