//! Lines and arrows that explain a map.

use glam::DVec3;
use roadlens_geometry::Tolerance;
use roadlens_network::{DirectedLane, End, Network};
use roadlens_scene::Material;

use crate::{Chunk, Owner, Stripe};

/// Centre lines are sampled to this tolerance for routes and highlights.
pub const CENTRE_TOLERANCE: Tolerance = Tolerance { distance: 0.02, heading: 0.05 };
const ARROW_WIDTH: f64 = 0.2;

/// Draws into a chunk for one owner.
pub struct LineBuilder<'a> {
    pub chunk: &'a mut Chunk,
    pub owner: Owner,
}

impl LineBuilder<'_> {
    pub fn line(&mut self, points: &[DVec3], width: f64, material: Material) {
        self.chunk.stripes.extend(Stripe::through(self.owner, material, points, width));
    }

    /// Draws the head of an arrow, given two points of its shaft.
    pub fn chevron(&mut self, [behind, tip]: [DVec3; 2], size: f64, material: Material) {
        let back = (behind - tip).normalize_or_zero() * size;
        let aside = back.truncate().perp().extend(0.0) * 0.7;
        self.line(&[tip + back + aside, tip, tip + back - aside], ARROW_WIDTH, material);
    }

    pub fn arrow(&mut self, shaft: &[DVec3], material: Material) {
        self.line(shaft, ARROW_WIDTH, material);
        self.chevron([shaft[shaft.len() - 2], shaft[shaft.len() - 1]], 0.6, material);
    }
}

/// Returns the centre of a lane at a distance from its entrance, held within it.
pub fn along(network: &Network, directed_lane: DirectedLane, distance: f64) -> DVec3 {
    let [start, end] = network[directed_lane.lane].range;
    let s = if directed_lane.entry == End::Start { start + distance } else { end - distance };
    network.centre(directed_lane.lane, s.max(start).min(end))
}

pub fn length(network: &Network, directed_lane: DirectedLane) -> f64 {
    let [start, end] = network[directed_lane.lane].range;
    end - start
}
