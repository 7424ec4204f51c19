//! How unlikely it is to get from one lane to another between two poses, in the costs of [`crate::emission`].

use crate::{
    lanes::{Lanes, MAX_STEP},
    neighbourhood::Foot,
};

const LANE_CHANGE: f64 = 2.0;
const JUMP: f64 = 12.0;
const JUMP_OF_LEVEL: f64 = 100.0;
/// A link may be this many metres longer than the straight step between the poses.
const DETOUR: f64 = 2.0;
/// Two lanes are on one level if they differ by no more than so many metres, and a steep slope.
const LEVEL: f64 = 2.5;
const STEEPEST: f64 = 0.3;

/// The poses are `step` metres apart.
pub fn cost(lanes: &Lanes, from: &Foot, to: &Foot, step: f64) -> f64 {
    if from.lane == to.lane
        || step > MAX_STEP
        || lanes.gap(from.lane, to.lane).is_some_and(|gap| gap <= 1.5 * step + DETOUR)
    {
        0.0
    } else if lanes.are_side_by_side(from.lane, to.lane) {
        LANE_CHANGE
    } else if (from.quad.height - to.quad.height).abs() > LEVEL + STEEPEST * step {
        JUMP_OF_LEVEL
    } else {
        JUMP
    }
}
