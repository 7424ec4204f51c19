//! Where a point lies on or beside a lane, in plan.

use glam::{DVec2, DVec3};
use roadlens_geometry::{Tolerance, distinct, polyline};

use crate::{IndexedNetwork, LaneId, Network};

/// A point this near to a lane's quads is on the lane.
const TOLERANCE: Tolerance = Tolerance { distance: 0.002, heading: 0.1 };
/// The search for the s beside a point ends at a step under this many metres, and after so many steps.
const SMALL_STEP: f64 = 0.02;
const MAX_STEPS: usize = 4;
/// Near the middle of a bend, a step along the reference line hardly moves a point.
const MIN_STRETCHING: f64 = 0.2;

/// A short piece of a lane, between two straight lines across it.
pub struct Quad {
    pub range: [f64; 2],
    /// These are the right and left edge at each end.
    pub ends: [[DVec2; 2]; 2],
    pub height: f64,
}

impl Quad {
    /// Tells how far a point lies ahead of each end, in units of the lane's width there.
    pub fn ahead_of_ends(&self, point: DVec2) -> [f64; 2] {
        self.ends.map(|[right, left]| (point - right).perp_dot(left - right))
    }

    /// Gives the fraction of the way from one end to the other at which a point lies, from 0 to 1.
    pub fn fraction(&self, point: DVec2) -> f64 {
        let [start, end] = self.ahead_of_ends(point);
        let fraction = start / (start - end);
        if (end >= 0.0 && start > 0.0) || fraction.is_nan() { 1.0 } else { fraction.clamp(0.0, 1.0) }
    }

    pub fn s_beside(&self, point: DVec2) -> f64 {
        self.range[0] + (self.range[1] - self.range[0]) * self.fraction(point)
    }

    /// The distance is 0 on the quad.
    pub fn distance(&self, point: DVec2) -> f64 {
        let [[a, d], [b, c]] = self.ends;
        if polyline::encloses(&[a, b, c, d].map(|corner| corner.extend(0.0)), point) {
            return 0.0;
        }
        // This is `polyline::foot` in plan and without branches, since matching spends most of its time here.
        let misses = [[a, b], [b, c], [c, d], [d, a]].into_iter().map(|[from, to]| {
            let (side, miss) = (to - from, point - from);
            let fraction = miss.dot(side) / side.length_squared().max(f64::MIN_POSITIVE);
            miss.distance_squared(side * fraction.clamp(0.0, 1.0))
        });
        Some(misses.fold(f64::MAX, f64::min).sqrt()).filter(|miss| *miss > TOLERANCE.distance).unwrap_or(0.0)
    }
}

/// The place on a lane's centre that a point lies beside.
#[derive(Clone, Copy, Debug)]
pub struct Abreast {
    pub s: f64,
    /// The point lies this far to the left of the centre, for one who looks toward rising s.
    pub offset: f64,
    /// The point lies this far past the lane's end, or before its start if this is negative.
    pub beyond: f64,
    pub centre: DVec3,
    pub heading: f64,
    pub slope: f64,
    pub banking: f64,
}

impl Network {
    /// The quads are in order of s.
    pub fn quads(&self, lane: LaneId) -> Vec<Quad> {
        let mut quads = Vec::new();
        for &(section, slot) in &self[lane].parts {
            for pair in self[section].edge_rows(slot, TOLERANCE).windows(2).filter(|pair| pair[0].s < pair[1].s) {
                let ends = [0, 1].map(|end| [0, 1].map(|edge| pair[end].points[edge].truncate()));
                let height = pair[0].points[0].z.midpoint(pair[1].points[1].z);
                quads.push(Quad { range: [pair[0].s, pair[1].s], ends, height });
            }
        }
        quads
    }

    /// Solves on the exact model, starting from an s that is near.
    pub fn abreast(&self, lane: LaneId, mut s: f64, point: DVec2) -> Abreast {
        let ([start, end], mut steps) = (self[lane].range, 0);
        loop {
            let at = self.measure(lane, s, 0.5);
            let (along, stretching) = match at.reference {
                Some(reference) => (reference.heading, 1.0 - reference.curvature * at.t),
                None => (at.centre_heading, 1.0),
            };
            let (along, miss) = (DVec2::from_angle(along), point - at.centre.truncate());
            let (offset, ahead) = (along.perp_dot(miss), along.dot(miss));
            let curvature = at.reference.map_or(0.0, |reference| reference.curvature);
            let aim = s + ahead / (stretching - curvature * offset).max(MIN_STRETCHING);
            let next = aim.min(end).max(start);
            steps += 1;
            if (next - s).abs() < SMALL_STEP || steps == MAX_STEPS {
                let (centre, heading, slope, banking) = (at.centre, at.centre_heading, at.slope, at.banking);
                return Abreast { s: next, offset, beyond: aim - next, centre, heading, slope, banking };
            }
            s = next;
        }
    }
}

impl IndexedNetwork {
    /// Gives the lane that is nearest to a point in plan, with the distance to it.
    pub fn nearest_lane(&self, point: DVec2) -> Option<(LaneId, Abreast, f64)> {
        let (index, mut nearest) = (self.lane_index(), None);
        let mut radius = index.first_radius(self, point)?;
        // The first round finds how far a lane is at most.
        for _ in 0..2 {
            for lane in distinct(index.near(self, point, radius).map(|(lane, _)| lane).collect::<Vec<_>>()) {
                for quad in self.quads(lane) {
                    let distance = quad.distance(point);
                    if nearest.is_none_or(|(_, _, least)| distance < least) {
                        nearest = Some((lane, quad.s_beside(point), distance));
                    }
                }
            }
            radius = nearest?.2;
        }
        nearest.map(|(lane, s, distance)| (lane, self.abreast(lane, s, point), distance))
    }
}
