//! Finds the lanes around a point in plan, however far away they are.

use glam::DVec2;

use super::{LaneIndex, Probe};
use crate::{LaneId, Network};

/// The search for the nearest lane starts with this radius, and ends once it is known to as many metres.
const FIRST_RADIUS: f64 = 4.0;
const LAST_RADIUS: f64 = 1e11;
/// This is far more than any real map has around one point.
const MAX_STRETCHES: usize = 50_000;

impl LaneIndex {
    /// Gives each lane that may come within a radius, with the range of s in which it may. A lane can come many times.
    pub fn near<'a>(
        &'a self,
        network: &'a Network,
        centre: DVec2,
        radius: f64,
    ) -> impl Iterator<Item = (LaneId, [f64; 2])> + 'a {
        let probe = Probe::Disc { centre, radius };
        let near = self.around(network, probe).filter(move |stretch| probe.meets(&stretch.bounds));
        near.map(|stretch| (stretch.lane, stretch.range)).take(MAX_STRETCHES)
    }

    /// Gives nearly the least radius at which [`Self::near`] finds a lane. The lane itself can be further away.
    pub fn first_radius(&self, network: &Network, centre: DVec2) -> Option<f64> {
        let [mut empty, mut found] = [0.0, f64::INFINITY];
        while found - empty > FIRST_RADIUS && empty < LAST_RADIUS {
            let radius = if found.is_finite() { empty.midpoint(found) } else { (4.0 * empty).max(FIRST_RADIUS) };
            *if self.near(network, centre, radius).next().is_some() { &mut found } else { &mut empty } = radius;
        }
        found.is_finite().then_some(found)
    }
}
