//! How badly a pose fits each lane near it. A cost is a negative logarithm of a likelihood, for one metre of the way.
//!
//! The costs are ordered so that a lane of the wrong kind or direction still wins where the pose clearly lies on it,
//! while a car that cuts a corner keeps its lane against those that cross there.

use glam::DVec2;
use roadlens_network::{Network, Participant, Participants, Quad};

use crate::neighbourhood::Foot;

const WRONG_KIND: f64 = 1.0;
const WRONG_WAY: f64 = 1.5;
const BESIDE: f64 = 3.0;
const ACROSS: f64 = 6.0;
const OTHER_LEVEL: f64 = 8.0;
/// A pose costs 1 when it lies this many metres beside a lane.
const EDGE_METRES: f64 = 0.1;
const HEADING_RADIANS: f64 = 0.2;
/// A pose lies between these heights over its lane, since it may be that of a sensor on a roof.
const HEIGHTS: [f64; 2] = [-1.0, 3.0];
/// This decides between lanes that are otherwise alike, as the picture does.
const COVERED: f64 = 1e-3;
/// A shorter quad has no trustworthy direction of its own.
const SHORTEST_AIM: f64 = 0.05;

pub struct Observation {
    pub point: DVec2,
    pub z: Option<f64>,
    pub facing: Option<DVec2>,
    pub is_on_foot: bool,
}

/// Gives the direction of rising s.
fn direction(Quad { ends: [start, end], .. }: &Quad) -> DVec2 {
    let chord = end[0].midpoint(end[1]) - start[0].midpoint(start[1]);
    if chord.length() >= SHORTEST_AIM { chord } else { (start[0] - start[1] + end[0] - end[1]).perp() }
        .normalize_or_zero()
}

/// Gives the fraction of the way from the right edge to the left at which a point lies, with the width there.
pub fn across(quad: &Quad, point: DVec2) -> (f64, f64) {
    let fraction = quad.fraction(point);
    let [right, left] = [0, 1].map(|edge| quad.ends[0][edge].lerp(quad.ends[1][edge], fraction));
    ((point - right).dot(left - right) / right.distance_squared(left), right.distance(left))
}

impl Observation {
    fn height_miss(&self, foot: &Foot) -> f64 {
        self.z.map_or(0.0, |z| (HEIGHTS[0] - (z - foot.quad.height)).max(z - foot.quad.height - HEIGHTS[1]).max(0.0))
    }

    /// The feet come with the nearest first. Gives a cost for each.
    pub fn costs(&self, network: &Network, feet: &[Foot]) -> impl Iterator<Item = f64> {
        // A height that fits no lane is a placeholder, or has another datum.
        let has_height = self.z.is_some() && feet.iter().any(|foot| self.height_miss(foot) == 0.0);
        feet.iter().map(move |foot| {
            let (lane, miss) = (&network[foot.lane], foot.distance - feet[0].distance);
            let users =
                if self.is_on_foot { Participants::of(&[Participant::Pedestrian]) } else { Participants::VEHICLES };
            let is_open = lane.users().intersects(users);
            let turning = self.facing.filter(|_| !self.is_on_foot).map_or(0.0, |facing| {
                let cosine = facing.dot(direction(foot.quad)) * network.directed_lane(foot.lane).sign();
                let [along, against] = [1.0 - cosine, 1.0 + cosine].map(|miss| miss / HEADING_RADIANS.powi(2));
                along.min(against + if is_open && !lane.is_two_way() { WRONG_WAY } else { 0.0 }).min(ACROSS)
            });
            let level = if has_height { (self.height_miss(foot) * OTHER_LEVEL).min(OTHER_LEVEL) } else { 0.0 };
            let off_centre = (2.0 * across(foot.quad, self.point).0 - 1.0).powi(2).min(1.0);
            let covered = COVERED * f64::from(lane.kind as u8 + if lane.is_temporary() { 0 } else { 20 });
            (miss / EDGE_METRES).min(BESIDE + miss * miss)
                + off_centre
                + turning
                + level
                + covered
                + if is_open { 0.0 } else { WRONG_KIND }
        })
    }
}
