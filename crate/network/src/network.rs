use std::{
    ops::{Index, IndexMut},
    sync::Arc,
};

use glam::DVec3;
use roadlens_geometry::{Station, Tolerance};
use roadlens_source::Span;

use crate::{End, Lane, LaneEnd, Marking, Measure, Section, Signal, Spine};

#[derive(Debug)]
pub struct Road {
    pub id: String,
    pub name: String,
    pub junction: Option<JunctionId>,
    pub spine: Arc<Spine>,
    pub length: f64,
    pub lanes: Vec<LaneId>,
    pub span: Span,
}

/// A place where the lanes of several roads share one surface.
#[derive(Debug)]
pub struct Junction {
    pub id: String,
    pub name: String,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct Network {
    pub roads: Vec<Road>,
    pub junctions: Vec<Junction>,
    pub sections: Vec<Section>,
    pub lanes: Vec<Lane>,
    pub markings: Vec<Marking>,
    pub signals: Vec<Signal>,
}

macro_rules! table {
    ($id:ident, $item:ty, $field:ident, $add:ident, $ids:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(u32);

        impl $id {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Network {
            pub fn $add(&mut self, item: $item) -> $id {
                self.$field.push(item);
                $id(self.$field.len() as u32 - 1)
            }

            pub fn $ids(&self) -> impl Iterator<Item = $id> + use<> {
                (0..self.$field.len() as u32).map($id)
            }
        }

        impl Index<$id> for Network {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.index()]
            }
        }

        impl IndexMut<$id> for Network {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.index()]
            }
        }
    };
}

table!(RoadId, Road, roads, add_road, road_ids);
table!(JunctionId, Junction, junctions, add_junction, junction_ids);
table!(SectionId, Section, sections, add_section, section_ids);
table!(LaneId, Lane, lanes, add_lane, lane_ids);

impl Network {
    /// Joins two lane ends, both ways round.
    pub fn link(&mut self, a: LaneEnd, b: LaneEnd) {
        if a == b || self[a.lane].links[a.end as usize].contains(&b) {
            return;
        }
        self[a.lane].links[a.end as usize].push(b);
        self[b.lane].links[b.end as usize].push(a);
        let [a, b] = [a, b].map(|LaneEnd { lane, end }| {
            let parts = &self[lane].parts;
            (parts[if end == End::Start { 0 } else { parts.len() - 1 }].0, end)
        });
        self.abut(a, b);
    }

    /// Records that two section ends are meant to meet.
    pub fn abut(&mut self, a: (SectionId, End), b: (SectionId, End)) {
        for ((section, end), other) in [(a, b), (b, a)] {
            let abutting = &mut self[section].abutting[end as usize];
            if !abutting.contains(&other) {
                abutting.push(other);
            }
        }
    }

    fn part_at(&self, lane: LaneId, s: f64) -> (&Section, usize, Station) {
        let parts = &self[lane].parts;
        let reached = parts.partition_point(|(section, _)| self[*section].range()[0] <= s);
        let (section, slot) = parts[reached.saturating_sub(1)];
        (&self[section], slot, Station::within(s, self[section].range()))
    }

    /// The point of a lane's surface that is the share `across` of the way from its right edge to its left.
    pub fn point(&self, lane: LaneId, s: f64, across: f64) -> DVec3 {
        let (section, slot, station) = self.part_at(lane, s);
        section.shape.points(slot, station, [across])[0]
    }

    /// A lane's right and left edge.
    pub fn edges(&self, lane: LaneId, s: f64) -> [DVec3; 2] {
        let (section, slot, station) = self.part_at(lane, s);
        section.shape.points(slot, station, [0.0, 1.0])
    }

    pub fn end_point(&self, LaneEnd { lane, end }: LaneEnd) -> DVec3 {
        self.point(lane, self[lane].range[end as usize], 0.5)
    }

    pub fn measure(&self, lane: LaneId, s: f64, across: f64) -> Measure {
        let (section, slot, station) = self.part_at(lane, s);
        section.shape.measure(slot, station, across)
    }

    /// A lane's right edge, centre and left edge, in order of s.
    pub fn outline(&self, lane: LaneId, tolerance: Tolerance) -> Vec<[DVec3; 3]> {
        let rows = self[lane].parts.iter().flat_map(|&(section, slot)| {
            let shape = &self[section].shape;
            shape.sample(|station| shape.points(slot, station, [0.0, 0.5, 1.0]).to_vec(), tolerance)
        });
        rows.map(|row| [0, 1, 2].map(|line| row.points[line])).collect()
    }
}
