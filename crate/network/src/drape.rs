//! Drapes a network on terrain.

use std::{collections::HashMap, sync::Arc};

use roadlens_geometry::HeightField;

use crate::{Look, Network, Part, ReferenceLine, Shape, polyline_lane::draped};

impl Network {
    /// Raises every point by a field. Points that were together stay together, so no step opens between lanes.
    pub fn drape(&mut self, ground: HeightField) {
        let ground = self.drape.insert(Arc::new(ground)).clone();
        // The reader's model shares the reference lines, so each is replaced by one copy.
        let mut copies = HashMap::new();
        let mut drape = |line: &mut Arc<ReferenceLine>| {
            let copy = || (line.clone(), Arc::new(ReferenceLine { ground: Some(ground.clone()), ..(**line).clone() }));
            *line = copies.entry(Arc::as_ptr(line)).or_insert_with(copy).1.clone();
        };
        self.roads.iter_mut().for_each(|road| drape(&mut road.reference_line));
        for section in self.sections.iter_mut() {
            match &mut section.shape {
                Shape::ParametricLanes(parametric) => drape(&mut parametric.reference_line),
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
