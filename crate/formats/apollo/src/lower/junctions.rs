//! Finds the lanes of each junction, which a map can state in three ways.

use std::collections::HashSet;

use glam::DVec3;
use roadlens_network::{Item, Junction, LaneId};

use super::Lowered;
use crate::model::{Element, Kind, Role};

/// The work of filling an outline grows with the square of its points.
const MAX_FILLED_POINTS: usize = 5000;

impl Lowered<'_> {
    pub(super) fn add_junctions(&mut self, road_height: &dyn Fn(DVec3) -> f64) {
        let mut ids = HashSet::new();
        for (index, element) in self.elements(|kind| kind == Kind::Junction) {
            let outline = Some(self.on_roads(super::objects::ring(&element.polygon), road_height));
            let outlines = Vec::from_iter(outline.filter(|ring| (3..=MAX_FILLED_POINTS).contains(&ring.len())));
            let (id, is_bounded) = (element.id.clone(), !outlines.is_empty());
            let junction = Junction { id, outlines, is_bounded, span: element.span, ..Junction::default() };
            let junction = self.network.add_junction(junction);
            self.items[index] = Some(Item::Junction(junction));
            ids.insert(element.id.clone());
            // A lane that leads up to a junction often overlaps it a little.
            for &(lane, range) in &self.overlapping[index] {
                let lane = &mut self.network[lane];
                if range.is_none_or(|[start, end]| end - start > lane.length() / 2.0) {
                    lane.junction = Some(junction);
                }
            }
        }
        for (index, element) in self.elements(|kind| kind == Kind::Road || kind == Kind::Lane) {
            let lanes = element.targets(Role::Member).chain([index]).filter_map(|it| self.lane(it)).collect();
            self.put_in_junction(element, lanes);
        }
        let stated = self.network.junctions.len();
        self.network.find_junctions();
        for junction in self.network.junctions.iter_mut().skip(stated) {
            while !ids.insert(junction.id.clone()) {
                junction.id += "~2";
            }
        }
    }

    fn put_in_junction(&mut self, element: &Element, lanes: Vec<LaneId>) {
        if let Some(Item::Junction(junction)) = element.targets(Role::Junction).find_map(|it| self.items[it]) {
            lanes.into_iter().for_each(|lane| self.network[lane].junction = Some(junction));
        }
    }
}
