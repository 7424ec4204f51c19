//! Operations on polylines that the layout and the shapes share. Lengths and directions are in plan.

use glam::{DVec2, DVec3};
use roadlens_geometry::polyline;
use roadlens_network::End;

/// A reference line needs this many metres to turn square to a slanted end, for each radian and each metre of width.
pub const TURNING_ROOM: f64 = 5.0;
/// The direction at an end is that of a chord this long, so that one short segment cannot decide it.
const END_CHORD: f64 = 1.0;
/// This bounds the samples that one stray coordinate can cost.
const MAX_STEPS: usize = 1000;
const MAX_STEPS_PER_VERTEX: usize = 20;

pub fn end_point(line: &[DVec3], end: End) -> DVec3 {
    line[if end == End::Start { 0 } else { line.len() - 1 }]
}

/// Gives the direction in which a line runs at an end, or zero if it has no length.
pub fn end_direction(line: &[DVec3], end: End) -> DVec2 {
    let share = (END_CHORD / polyline::length(line)).min(1.0);
    let [from, to] = if end == End::Start { [0.0, share] } else { [1.0 - share, 1.0] };
    (polyline::at_fraction(line, to) - polyline::at_fraction(line, from)).truncate().normalize_or_zero()
}

pub fn mean(points: impl IntoIterator<Item = DVec3>) -> DVec3 {
    let (sum, count) = points.into_iter().fold((DVec3::ZERO, 0.0), |(sum, count), point| (sum + point, count + 1.0));
    sum / f64::max(count, 1.0)
}

/// Gives the number of even steps of at most `step` along a line, unless that is out of proportion to its vertices.
pub fn step_count(length: f64, vertices: usize, step: f64) -> usize {
    ((length / step).ceil() as usize).clamp(1, MAX_STEPS + MAX_STEPS_PER_VERTEX * vertices)
}

/// Gives the ends of so many even steps along a line.
pub fn resampled(line: &[DVec3], steps: usize) -> Vec<DVec3> {
    let (step, mut walked, mut points) = (polyline::length(line) / steps as f64, 0.0, vec![line[0]]);
    for segment in line.windows(2) {
        let length = polyline::length(segment);
        while points.len() < steps && points.len() as f64 * step < walked + length {
            points.push(segment[0].lerp(segment[1], (points.len() as f64 * step - walked) / length));
        }
        walked += length;
    }
    points.resize(steps + 1, line[line.len() - 1]);
    points
}
