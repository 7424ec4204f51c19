use glam::DVec3;

use crate::Station;

/// The largest error of chords against the lines that they approximate.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// The distance is in metres.
    pub distance: f64,
    /// The heading is in radians, in plan.
    pub heading: f64,
}

/// One point on each of several lines that run side by side.
#[derive(Clone, Debug)]
pub struct Row {
    pub s: f64,
    pub points: Vec<DVec3>,
}

/// These are fractions of the distance tolerance. The rest is left for the surface between two lines.
const CHORD_FRACTION: f64 = 0.6;
const TWIST_FRACTION: f64 = 0.2;
/// A line that folds on itself has no heading there, so shorter chords are tested for distance only.
const SHORTEST_AIMED_CHORD: f64 = 0.01;
const SHORTEST_STEP: f64 = 0.005;
/// The estimate of parts is only sound near the tolerance, so large ones are approached in stages.
const MAX_PARTS: f64 = 256.0;
/// This ends the refinement of lines that oscillate without bound.
const MAX_ROWS: usize = 20_000;

/// Samples smooth lines at shared stations over a range, both ends included.
///
/// Between neighbouring lines the surface is taken to be ruled, and its twist counts as error.
pub fn sample(lines: impl Fn(Station) -> Vec<DVec3>, range: [f64; 2], tolerance: Tolerance) -> Vec<Row> {
    let row = |s| Row { s, points: lines(Station::within(s, range)) };
    let mut done = vec![row(range[0])];
    let mut pending = vec![row(range[1])];
    while let Some(to) = pending.pop() {
        let from = &done[done.len() - 1];
        let (start, length) = (from.s, to.s - from.s);
        let parts = if length < 2.0 * SHORTEST_STEP || done.len() + pending.len() > MAX_ROWS {
            1
        } else {
            let thirds = [1.0, 2.0].map(|third| row(start + length * third / 3.0));
            parts_needed([from, &thirds[0], &thirds[1], &to], tolerance).min(length / SHORTEST_STEP) as usize
        };
        if parts <= 1 {
            done.push(to);
        } else {
            pending.push(to);
            pending.extend((1..parts).rev().map(|part| row(start + length * part as f64 / parts as f64)));
        }
    }
    done
}

/// Fits a cubic to each line's departure from its chord, from rows at thirds of the way.
fn parts_needed([from, first, second, to]: [&Row; 4], tolerance: Tolerance) -> f64 {
    let (mut distance, mut heading, mut twist) = (0.0_f64, 0.0_f64, 0.0_f64);
    let mut neighbour_rise = None;
    for (line, start) in from.points.iter().enumerate() {
        let chord = to.points[line] - start;
        let early = first.points[line] - start - chord / 3.0;
        let late = second.points[line] - start - chord * (2.0 / 3.0);
        // The factors are the peaks of the cubic's bow and of its S shape.
        distance = distance.max(0.5625 * (early + late).length() + 0.65 * (early - late).length());
        let plan = chord.truncate();
        if plan.length_squared() > SHORTEST_AIMED_CHORD.powi(2) {
            for end_slope in [9.0 * early - 4.5 * late, 4.5 * early - 9.0 * late] {
                heading = heading.max(plan.perp_dot(end_slope.truncate()).abs() / plan.length_squared());
            }
        }
        twist = twist.max((chord.z - neighbour_rise.replace(chord.z).unwrap_or(chord.z)).abs() / 4.0);
    }
    let for_distance = (distance / (CHORD_FRACTION * tolerance.distance)).sqrt();
    let for_twist = twist / (TWIST_FRACTION * tolerance.distance);
    for_distance.max(heading / tolerance.heading).max(for_twist).ceil().min(MAX_PARTS)
}
