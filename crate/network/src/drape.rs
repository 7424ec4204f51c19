//! Lays a network on the ground.

use std::sync::Arc;

use glam::DVec3;
use roadlens_geometry::{HeightField, polyline};

use crate::{Look, Network, Part, Shape};

pub(crate) fn draped(line: &[DVec3], ground: &HeightField) -> Vec<DVec3> {
    let points = polyline::densified(line, ground.spacing()).into_iter();
    points.map(|point| point + DVec3::Z * ground.height(point.truncate())).collect()
}

impl Network {
    /// Raises every point by a field. Points that were together stay together, so no step opens between lanes.
    pub fn drape(&mut self, ground: HeightField) {
        let ground = Arc::new(ground);
        for road in &self.roads {
            road.reference_line.ground.get_or_init(|| ground.clone());
        }
        for section in &mut self.sections {
            match &mut section.shape {
                // Temporary lanes have a reference line of their own.
                Shape::ParametricLanes(parametric) => _ = parametric.reference_line.ground.set(ground.clone()),
                Shape::PolylineLane(polyline_lane) => {
                    *polyline_lane = polyline_lane.draped(&ground);
                    self.lanes[section.lanes[0].index()].range = polyline_lane.range();
                }
            }
        }
        for line in self.objects.iter_mut().flat_map(|object| &mut object.lines) {
            *line = draped(line, &ground);
        }
        let parts = self.objects.iter_mut().flat_map(|object| match &mut object.look {
            Look::Object(parts) | Look::Signal(parts) => &mut parts[..],
            _ => &mut [],
        });
        let outlines = self.junctions.iter_mut().flat_map(|junction| &mut junction.outlines).flatten();
        let signals = self.signals.iter_mut().map(|signal| &mut signal.position);
        for point in parts.flat_map(Part::points_mut).chain(outlines).chain(signals) {
            point.z += ground.height(point.truncate());
        }
    }
}
