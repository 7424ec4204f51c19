//! Writes a lane network as Lanelet2, with Autoware's local coordinates.

mod bounds;
mod crosswalks;
mod document;
mod heads;
mod intersection_areas;
mod intersections;
mod localised;
mod movements;
mod orientation;
mod permissions;
mod regulations;
mod right_of_way;
mod shared_bounds;
mod stops;
mod tagging;

use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet, HashSet},
    io::{self, Write},
};

use glam::DVec3;
use roadlens_geo::Georeference;
use roadlens_geometry::Tolerance;
use roadlens_network::{
    Item, LaneId, LaneIndex, LaneLosses, LinkedLayout, Network, ObjectId, Participants, Side, StopPosition,
};

pub use self::localised::localised;
use self::{
    document::{Document, Id, Member, Tags},
    movements::Movement,
    tagging::tags,
};

/// Every export of a map that is not georeferenced gives this warning.
pub const NOT_GEOREFERENCED: &str =
    "The map is not georeferenced, so lat and lon are given as if its origin were at 0, 0";
/// A lane counts as under a point if it is within this height of it.
const SAME_LEVEL: f64 = 1.0;

/// The input and the options of a conversion to Lanelet2.
pub struct Conversion<'a> {
    pub network: &'a Network,
    pub stop_positions: &'a [StopPosition],
    pub georeference: &'a Georeference,
    pub tolerance: Tolerance,
    pub is_wanted: &'a dyn Fn(Item) -> bool,
}

/// The ways in which the written file differs from the map.
#[derive(Debug, Default)]
pub struct Losses {
    pub lanes: LaneLosses,
    /// These lanes are left out, because nobody travels along them.
    pub of_other_type: Vec<LaneId>,
    /// These lanes are left out in part or in full, because Lanelet2 would read them backward.
    pub folded: BTreeSet<LaneId>,
    /// These lanes are open to cars but closed to some other motor vehicle, or open only to carpools among cars.
    pub with_other_users: BTreeSet<LaneId>,
    /// These lanes for motor vehicles have no limit, so Lanelet2's default applies.
    pub without_limit: BTreeSet<LaneId>,
    /// These lanes are open to cars, but have a subtype other than `road`.
    pub not_road: BTreeSet<LaneId>,
    /// These lights and signs have no height in the map, and get the usual one.
    pub raised_heads: BTreeSet<ObjectId>,
    pub objects: Vec<ObjectId>,
}

/// The state of a file that is being written. The id of a run's lanelet is the run's index plus one.
struct Writer<'a, 'o> {
    conversion: &'a Conversion<'a>,
    network: &'a Network,
    layout: &'a LinkedLayout,
    document: Document<'o>,
    /// Each run refers to these regulatory elements.
    elements: Vec<Vec<Id>>,
    /// These members represent each light or sign in a regulatory element.
    heads: BTreeMap<Item, Vec<Member>>,
    written: HashSet<ObjectId>,
    index: OnceCell<LaneIndex>,
}

fn lanelet_member(role: &'static str, run: usize) -> Member {
    ("relation", role, run + 1)
}

impl Writer<'_, '_> {
    /// Returns the runs for vehicles that lie under a point.
    fn runs_under(&self, point: DVec3) -> impl Iterator<Item = usize> {
        let index = self.index.get_or_init(|| LaneIndex::new(self.network));
        let hits = index.beneath(self.network, point + DVec3::Z * SAME_LEVEL).into_iter();
        let runs = hits.filter(|hit| hit.distance <= 2.0 * SAME_LEVEL);
        let runs = runs.filter_map(|hit| self.layout.run_at(hit.lane, hit.s));
        runs.filter(|run| self.layout.runs[*run].rules.users.intersects(Participants::VEHICLES))
    }

    /// Adds a regulatory element, and makes the given runs refer to it.
    fn add_element(&mut self, members: &[Member], own: Tags, runs: impl IntoIterator<Item = usize>) -> Id {
        let id = self.document.new_id();
        self.document.relation(id, members, &[tags([("type", "regulatory_element")]), own].concat());
        for run in runs {
            let elements = &mut self.elements[run];
            elements.extend((elements.last() != Some(&id)).then_some(id));
        }
        id
    }

    fn write_lanelet(&mut self, id: Id, [right, left]: [Id; 2], elements: &[Id], tags: &Tags) {
        let elements = elements.iter().map(|element| ("relation", "regulatory_element", *element));
        let members: Vec<_> = [("way", "left", left), ("way", "right", right)].into_iter().chain(elements).collect();
        self.document.relation(id, &members, tags);
    }

    fn write_lanelets(&mut self, movements: &[Option<Movement>], losses: &mut Losses) -> io::Result<()> {
        let (layout, intersections) = (self.layout, self.intersections(movements));
        let written = self.write_bounds(&intersections)?;
        let areas = self.write_intersection_areas(&intersections, &written)?;
        for (index, run) in layout.runs.iter().enumerate() {
            let mut all = permissions::lanelet(&self.network[run.lane], run, losses);
            all.extend(movements[index].as_ref().map(|movement| ("turn_direction", movement.direction().into())));
            all.extend(areas.get(&index).map(|area| ("intersection_area", area.to_string())));
            all.extend(tagging::sources(self.network, run));
            let bounds = Side::BOTH.map(|side| written[run.bounds[side as usize].index].way);
            let elements = std::mem::take(&mut self.elements[index]);
            self.write_lanelet(index + 1, bounds, &elements, &all);
        }
        Ok(())
    }

    /// Writes the objects that are lines. Returns the other objects that have not been written in another form.
    fn write_objects(&mut self) -> io::Result<Vec<ObjectId>> {
        let (network, mut left_out) = (self.network, Vec::new());
        for id in network.object_ids().filter(|id| (self.conversion.is_wanted)(Item::Object(*id))) {
            match tagging::object(&network[id]) {
                _ if self.written.contains(&id) => {}
                Some(tags) => {
                    for line in network[id].lines.iter().filter(|line| line.len() > 1) {
                        self.document.line(line, &tags)?;
                    }
                }
                None => left_out.push(id),
            }
        }
        Ok(left_out)
    }
}

impl Conversion<'_> {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<Losses> {
        let (network, is_wanted) = (self.network, |lane| (self.is_wanted)(Item::Lane(lane)));
        let has_lanelets: Vec<_> = network.lanes.iter().map(permissions::has_lanelets).collect();
        let is_written = |lane: LaneId| has_lanelets[lane.index()] && is_wanted(lane);
        let (mut layout, lanes) = LinkedLayout::new(network, self.tolerance, &is_written, &stops::cuts(self));
        shared_bounds::share_in_junctions(network, &mut layout);
        let folded = orientation::fix_directions(&mut layout);
        if layout.runs.is_empty() {
            return Err(io::Error::other("there is no lane of a type that Lanelet2 has"));
        }
        let of_other_type = network.lane_ids().filter(|lane| is_wanted(*lane) && !is_written(*lane)).collect();
        let mut losses = Losses { lanes, folded, of_other_type, ..Losses::default() };
        losses.lanes.add_bounds(network, &layout);

        let mut writer = Writer {
            conversion: self,
            network,
            layout: &layout,
            document: Document::new(out, self.georeference, layout.runs.len())?,
            elements: vec![Vec::new(); layout.runs.len()],
            heads: BTreeMap::new(),
            written: HashSet::new(),
            index: OnceCell::new(),
        };
        let (stops, movements) = (stops::Stops::new(self, &layout), movements::movements(network, &layout));
        writer.write_controls(&stops)?;
        writer.write_right_of_way(&stops, &movements);
        writer.write_crosswalks()?;
        writer.write_painted_lines()?;
        writer.write_lanelets(&movements, &mut losses)?;
        losses.raised_heads = writer.written.iter().copied().filter(|id| network[*id].is_raised()).collect();
        losses.objects = writer.write_objects()?;
        writer.document.finish().map(|()| losses)
    }
}
