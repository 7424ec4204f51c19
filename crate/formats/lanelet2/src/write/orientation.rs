//! A lanelet has no direction of its own. Readers turn each bound by the side on which the middle point of the other
//! lies, and get it wrong where the lanelet has no width at that point, or where an inner bound runs backward.

use std::collections::BTreeSet;

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{End, LaneId, LinkedLayout, Side};

/// A middle point lies this far on the correct side at least, so that rounding and projecting cannot change the answer.
const MARGIN: f64 = 0.002;
/// Coordinates in the file are rounded by this much, which can reverse a segment that is not many times as long.
const ROUNDING: f64 = 2e-5;
const MIN_SEGMENT: f64 = 5.0 * ROUNDING;
/// This many places along a bound are tried as its middle point.
const CANDIDATES: usize = 24;
/// A bound with no forward part is made to run forward by this much, each way from its middle.
const NOTCH: f64 = 0.05;
const MAX_NOTCH: f64 = 0.5;

/// Returns how far inside one of a run's bounds a point lies. Where segments are equally near, a reader may take any of
/// them.
fn clearance(layout: &LinkedLayout, run: usize, side: Side, point: DVec3) -> f64 {
    let bound = layout.runs[run].bounds[side as usize];
    let sign = if bound.is_reversed { side.sign() } else { -side.sign() };
    let segments = layout.bounds[bound.index].points.windows(2);
    let distance = |segment: &[DVec3]| polyline::foot([segment[0], segment[1]], point).distance(point);
    let nearest = segments.clone().map(distance).fold(f64::MAX, f64::min);
    let inside = |segment: &[DVec3]| match polyline::length(segment) {
        ..MIN_SEGMENT => 0.0,
        length => sign * (segment[1] - segment[0]).truncate().perp_dot((point - segment[0]).truncate()) / length,
    };
    segments.filter(|segment| distance(segment) <= nearest + ROUNDING).map(inside).reduce(f64::min).unwrap_or(0.0)
}

/// Returns the middle point of one of a run's bounds, counted from each end.
fn middles(layout: &LinkedLayout, run: usize, side: Side) -> [DVec3; 2] {
    let points = &layout.bounds[layout.runs[run].bounds[side as usize].index].points;
    [polyline::middle(points), if points.len() > 2 { points[(points.len() - 1) / 2] } else { polyline::middle(points) }]
}

/// Returns whether a bound's middle points turn the other bound the right way.
fn has_good_middle(layout: &LinkedLayout, run: usize, side: Side) -> bool {
    middles(layout, run, side).iter().all(|point| clearance(layout, run, side.opposite(), *point) > MARGIN)
}

/// Returns the same line with more points, so that its middle point lies at a fraction of its length.
fn with_middle_at(points: &[DVec3], fraction: f64) -> Vec<DVec3> {
    let (middle, mut left) = (polyline::at_fraction(points, fraction), fraction * polyline::length(points));
    let before = points.windows(2).take_while(|segment| {
        left -= polyline::length(segment);
        left >= 0.0
    });
    let (before, after) = points.split_at((before.count() + 1).min(points.len() - 1));
    let mut halves = [[before, &[middle]].concat(), [&[middle], after].concat()];
    halves.iter_mut().for_each(Vec::dedup);
    let count = halves[0].len().max(halves[1].len());
    for half in &mut halves {
        let length = |first: &usize| half[*first].distance(half[*first + 1]);
        let Some(longest) = (0..half.len() - 1).max_by(|a, b| length(a).total_cmp(&length(b))) else { continue };
        let (from, to, steps) = (half[longest], half[longest + 1], count - half.len() + 1);
        half.splice(longest + 1..longest + 1, (1..steps).map(|step| from.lerp(to, step as f64 / steps as f64)));
    }
    [&halves[0][..], &halves[1][1..]].concat()
}

/// Gives a bound the middle point that best suits the given runs and sides. Returns false if none suits them all.
fn move_middle(layout: &mut LinkedLayout, bound: usize, users: &[(usize, Side)]) -> bool {
    let points = &layout.bounds[bound].points;
    let score = |step: usize| {
        let fraction = (step as f64 + 0.5) / CANDIDATES as f64;
        let point = polyline::at_fraction(points, fraction);
        let clearances = users.iter().map(|(run, side)| clearance(layout, *run, side.opposite(), point));
        (fraction, clearances.fold(f64::MAX, f64::min))
    };
    let best = (0..CANDIDATES).map(score).max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, score)| *score > MARGIN);
    let moved = best.map(|(fraction, _)| with_middle_at(points, fraction));
    moved.map(|points| layout.bounds[bound].points = points).is_some()
}

/// Gives a run a copy of its bound, which no neighbour shares.
fn detach(layout: &mut LinkedLayout, run: usize, side: Side) -> usize {
    let own = &mut layout.runs[run].bounds[side as usize];
    layout.bounds.push(layout.bounds[own.index].clone());
    own.index = layout.bounds.len() - 1;
    own.index
}

/// Makes a bound that runs backward, or has no length, run forward where it is nearest to the other's middle.
fn add_notch(layout: &mut LinkedLayout, run: usize, side: Side) {
    let [one, other] = middles(layout, run, side.opposite());
    let (opposite, reach) = (one.midpoint(other), MAX_NOTCH.min(NOTCH + one.distance(other) / 2.0));
    let index = detach(layout, run, side);
    let bound = &mut layout.bounds[index];
    let [first, last] = End::BOTH.map(|end| bound.end(end));
    let inward = (opposite - first.midpoint(last)).truncate().normalize_or_zero();
    let sense = if layout.runs[run].bounds[side as usize].is_reversed { -side.sign() } else { side.sign() };
    let (forward, depth) = ((inward.perp() * sense * reach).extend(0.0), first.distance(last) / 2.0 + 2.0 * NOTCH);
    let apex = first.midpoint(last) + (inward * depth).extend(0.0);
    bound.shift = bound.shift.max(depth).max(polyline::length(&bound.points) / 2.0);
    bound.points = vec![first, apex - forward, apex, apex + forward, last];
}

/// Changes bounds until every run is read in its own direction. Removes the runs that cannot be, and returns their
/// lanes.
pub fn fix_directions(layout: &mut LinkedLayout) -> BTreeSet<LaneId> {
    let sides = |count: usize| (0..count).flat_map(|run| Side::BOTH.map(|side| (run, side)));
    let mut users = vec![Vec::new(); layout.bounds.len()];
    sides(layout.runs.len())
        .for_each(|(run, side)| users[layout.runs[run].bounds[side as usize].index].push((run, side)));
    for (bound, users) in users.iter().enumerate() {
        if !users.iter().all(|(run, side)| has_good_middle(layout, *run, *side)) {
            move_middle(layout, bound, users);
        }
    }
    let repair_alone = |layout: &mut LinkedLayout, run: usize, side: Side| {
        has_good_middle(layout, run, side) || {
            let shared = layout.runs[run].bounds[side as usize].index;
            let own = detach(layout, run, side);
            let is_moved = move_middle(layout, own, &[(run, side)]);
            layout.runs[run].bounds[side as usize].index = if is_moved { own } else { shared };
            is_moved
        }
    };
    let mut is_folded = vec![false; layout.runs.len()];
    for (run, is_folded) in is_folded.iter_mut().enumerate() {
        let lengths = Side::BOTH.map(|side| polyline::length(&layout.points(run, side)));
        let inner = if lengths[0] < lengths[1] { Side::Right } else { Side::Left };
        if !repair_alone(layout, run, inner.opposite()) {
            add_notch(layout, run, inner);
        }
        *is_folded = !Side::BOTH.into_iter().all(|side| repair_alone(layout, run, side));
    }
    let folded = layout.runs.iter().zip(&is_folded).filter(|(_, is_folded)| **is_folded);
    let lanes = folded.flat_map(|(run, _)| &run.parts).map(|part| part.directed_lane.lane).collect();
    layout.remove(&is_folded);
    lanes
}
