//! Lays a network on the ground.

use std::sync::Arc;

use glam::DVec3;
use roadlens_geometry::{HeightField, polyline};

use crate::{Network, Shape};

pub(crate) fn draped(line: &[DVec3], ground: &HeightField) -> Vec<DVec3> {
    let points = polyline::densified(line, ground.spacing()).into_iter();
    points.map(|point| point + DVec3::Z * ground.height(point.truncate())).collect()
}

impl Network {
    /// Raises every point by a field. Points that were together stay together, so no step opens between lanes.
    pub fn drape(&mut self, ground: HeightField) {
        let ground = Arc::new(ground);
        for road in &self.roads {
            road.spine.ground.get_or_init(|| ground.clone());
        }
        for section in &mut self.sections {
            if let Shape::Ladder(ladder) = &mut section.shape {
                *ladder = ladder.draped(&ground);
                self.lanes[section.lanes[0].index()].range = ladder.range();
            }
        }
        for line in self.fixtures.iter_mut().flat_map(|fixture| &mut fixture.lines) {
            *line = draped(line, &ground);
        }
        for signal in &mut self.signals {
            signal.position.z += ground.height(signal.position.truncate());
        }
    }
}
