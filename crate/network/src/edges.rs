//! Points on the edges of all lanes.

use glam::DVec3;
use roadlens_geometry::{Tolerance, polyline};

use crate::Network;

const COARSE: Tolerance = Tolerance { distance: 0.05, heading: 0.2 };

impl Network {
    /// The points lie at most `spacing` apart, and close enough to follow the curves.
    pub fn edge_points(&self, spacing: f64) -> Vec<DVec3> {
        let edges = self.lane_ids().flat_map(|lane| {
            let rows = self.outline(lane, COARSE);
            [0, 2].map(|edge| polyline::densified(&rows.iter().map(|row| row[edge]).collect::<Vec<_>>(), spacing))
        });
        edges.flatten().collect()
    }
}
