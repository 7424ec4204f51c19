use std::{
    collections::BTreeMap,
    ops::{Index, IndexMut},
    sync::Arc,
};

use glam::{DVec2, DVec3};
use roadlens_geometry::{HeightField, Row, Tolerance};
use serde::{Deserialize, Serialize};

use crate::{
    Branch, Controls, End, Junction, JunctionId, Lane, LaneEnd, LaneId, LaneNumber, MapObject, Marking, MarkingId,
    Measure, ObjectId, PolylineLane, Road, RoadId, Section, SectionId, Shape, Signal, SignalId, Table,
    lookup::{Key, Lookup},
};

/// A reader fills these tables. Everything else reads them through a [`crate::IndexedNetwork`].
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Network {
    /// The map is draped on this. It comes first, so that the shards of a baked map can share it.
    #[serde(with = "crate::snapshot::shared_option")]
    pub(crate) drape: Option<Arc<HeightField>>,
    pub roads: Table<Road>,
    pub junctions: Table<Junction>,
    pub sections: Table<Section>,
    pub lanes: Table<Lane>,
    /// These are other names by which lanes can be found.
    pub aliases: Vec<(String, LaneId)>,
    pub markings: Table<Marking>,
    pub signals: Table<Signal>,
    pub objects: Table<MapObject>,
    pub controls: Controls,
    /// Each is listed under both its lanes.
    pub(crate) branches: BTreeMap<LaneId, Vec<Branch>>,
    /// This is the land around the roads, where it is known.
    pub terrain: Option<HeightField>,
    /// Only a baked map has this.
    #[serde(skip)]
    pub(crate) lookup: Option<Lookup>,
}

macro_rules! table {
    ($id:ident, $item:ty, $field:ident, $add:ident, $ids:ident) => {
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
table!(MarkingId, Marking, markings, add_marking, marking_ids);
table!(SignalId, Signal, signals, add_signal, signal_ids);
table!(ObjectId, MapObject, objects, add_object, object_ids);

impl Network {
    /// Adds a lane with a section of its own.
    pub fn add_polyline_lane(&mut self, lane: Lane, polyline_lane: PolylineLane) -> LaneId {
        let id = self.add_lane(Lane { range: polyline_lane.range(), ..lane });
        let section = self.add_section(Section::new(vec![id], Shape::PolylineLane(polyline_lane)));
        self[id].parts.push((section, 0));
        id
    }

    pub fn junction_of(&self, section: SectionId) -> Option<JunctionId> {
        self[*self[section].lanes.first()?].junction
    }

    pub fn bounded_junctions(&self) -> impl Iterator<Item = JunctionId> {
        self.candidates(&Key::BoundedJunctions, self.junctions.len()).map(JunctionId).filter(|id| self[*id].is_bounded)
    }

    /// Gives the markings of a road's lanes, or of the lanes that have no road.
    pub fn markings_on(&self, road: Option<RoadId>) -> impl Iterator<Item = MarkingId> {
        let candidates = self.candidates(&Key::MarkingsOn(road), self.markings.len()).map(MarkingId);
        candidates.filter(move |id| self[self[*id].lane].road == road)
    }

    pub fn junction_of_road(&self, road: RoadId) -> Option<JunctionId> {
        self[*self[road].lanes.first()?].junction
    }

    /// Finds the permanent lane with an id at a place on a road. On a section's start, it is that section's.
    pub fn lane_at(&self, road: RoadId, s: f64, id: i32) -> Option<LaneId> {
        let covers = |[start, end]: [f64; 2]| start <= s && (s < end || (s == end && end == self[road].length));
        let has_id = |number: LaneNumber| number.id == id && number.repeats == 0 && !number.is_temporary;
        let mut lanes = self[road].lanes.iter().copied();
        lanes.rfind(|lane| covers(self[*lane].range) && self[*lane].number.is_some_and(has_id))
    }

    pub(crate) fn part_at(&self, lane: LaneId, s: f64) -> (&Section, usize) {
        let parts = &self[lane].parts;
        let reached = parts.partition_point(|(section, _)| self[*section].range()[0] <= s);
        let (section, slot) = parts[reached.saturating_sub(1)];
        (&self[section], slot)
    }

    pub fn centre(&self, lane: LaneId, s: f64) -> DVec3 {
        let (section, slot) = self.part_at(lane, s);
        section.centre(slot, s)
    }

    /// Gives a lane's right and left edge.
    pub fn edges(&self, lane: LaneId, s: f64) -> [DVec3; 2] {
        let (section, slot) = self.part_at(lane, s);
        section.edges(slot, s)
    }

    pub fn end_point(&self, LaneEnd { lane, end }: LaneEnd) -> DVec3 {
        self.centre(lane, self[lane].range[end as usize])
    }

    /// Gives the right and left corner at an end, for one who looks out of the lane.
    pub fn facing_edges(&self, LaneEnd { lane, end }: LaneEnd) -> [DVec3; 2] {
        let [right, left] = self.edges(lane, self[lane].range[end as usize]);
        if end == End::End { [right, left] } else { [left, right] }
    }

    /// Measures at the fraction `across` of the way from a lane's right edge to its left.
    pub fn measure(&self, lane: LaneId, s: f64, across: f64) -> Measure {
        let (section, slot) = self.part_at(lane, s);
        section.measure(slot, s, across)
    }

    /// Gives the direction in plan in which a lane's centre runs with rising s.
    pub fn direction(&self, lane: LaneId, s: f64) -> DVec2 {
        DVec2::from_angle(self.measure(lane, s, 0.5).centre_heading)
    }

    /// Gives the s and t of [`Self::measure`] alone, for far less work.
    pub fn coordinates(&self, lane: LaneId, s: f64, across: f64) -> [f64; 2] {
        let (section, slot) = self.part_at(lane, s);
        section.coordinates(slot, s, across)
    }

    /// Gives the t of a lane's right edge and of its left.
    pub fn edge_ts(&self, lane: LaneId, s: f64) -> [f64; 2] {
        [0.0, 1.0].map(|across| self.coordinates(lane, s, across)[1])
    }

    /// Gives a lane's right and left edge, in order of s.
    pub fn edge_rows(&self, lane: LaneId, tolerance: Tolerance) -> Vec<Row> {
        self[lane].parts.iter().flat_map(|&(section, slot)| self[section].edge_rows(slot, tolerance)).collect()
    }

    /// Gives the ends of a lane, and each s between at which a record starts or a bound has a point. They are in order.
    pub fn breaks(&self, lane: LaneId) -> Vec<f64> {
        let mut breaks = Vec::new();
        for &(section, slot) in &self[lane].parts {
            breaks.extend(self[section].range());
            match &self[section].shape {
                Shape::ParametricLanes(_) => {
                    breaks.extend(self[section].record_starts(Some(slot)).iter().map(|it| it.0))
                }
                Shape::PolylineLane(polyline_lane) => breaks.extend(polyline_lane.stations()),
            }
        }
        roadlens_geometry::sort_numbers(&mut breaks);
        breaks.dedup();
        breaks
    }

    /// Gives a lane's right edge, centre and left edge, in order of s.
    pub fn outline(&self, lane: LaneId, tolerance: Tolerance) -> Vec<[DVec3; 3]> {
        self[lane].parts.iter().flat_map(|&(section, slot)| self[section].outline(slot, tolerance)).collect()
    }

    pub fn centre_line(&self, lane: LaneId, tolerance: Tolerance) -> Vec<DVec3> {
        self.outline(lane, tolerance).into_iter().map(|[_, centre, _]| centre).collect()
    }
}
