//! Tells which jobs an edit has touched, from all that the mesher reads of two versions of a network.
//!
//! Rows are taken apart field by field, so that a new field cannot be overlooked.

use roadlens_network::{End, Junction, JunctionId, Lane, LaneId, MapObject, Marking, Network, Section, SectionId};
use roadlens_scene::Detail;

use crate::{Plan, lod::finest_without_line, plan::Job};

pub(crate) struct Changes<'a> {
    network: &'a Network,
    earlier: &'a Network,
    /// Each says whether a section has another place, or is part of another job.
    moved: Vec<bool>,
    /// Each says whether a lane has moved, or is drawn in another way.
    lanes: Vec<bool>,
}

fn is_same_lane(lane: &Lane, other: &Lane) -> bool {
    #[rustfmt::skip]
    let Lane {
        kind, road, number, junction, parts, range, entry, rails, links, changes,
        name: _, type_name: _, bounds: _, rules: _, details: _,
    } = lane;
    let users = |lane: &Lane| End::BOTH.map(|entry| lane.users_from(entry));
    (kind, road, number, junction, parts) == (&other.kind, &other.road, &other.number, &other.junction, &other.parts)
        && (range, entry, rails, links, changes)
            == (&other.range, &other.entry, &other.rails, &other.links, &other.changes)
        && (users(lane), lane.is_two_way()) == (users(other), other.is_two_way())
}

fn is_same_section(Section { lanes, abutting, has_neighbour, .. }: &Section, other: &Section) -> bool {
    (lanes, abutting, has_neighbour) == (&other.lanes, &other.abutting, &other.has_neighbour)
}

fn is_same_marking(marking: &Marking, other: &Marking) -> bool {
    let Marking { edge, range, offset, sway, width, paint, dashes, lane: _, owner: _, ordinal: _, span: _ } = marking;
    (edge, range, offset, sway) == (&other.edge, &other.range, &other.offset, &other.sway)
        && (width, paint, dashes) == (&other.width, &other.paint, &other.dashes)
}

fn is_same_object(object: &MapObject, other: &MapObject) -> bool {
    let MapObject { lines, look, kind: _, id: _, type_name: _, road: _, details: _ } = object;
    (lines, look) == (&other.lines, &other.look)
}

impl<'a> Changes<'a> {
    /// Gives nothing if all may have changed. Tiles hold the numbers of their features, which depend on the counts.
    pub fn between(earlier: &'a Network, network: &'a Network) -> Option<Self> {
        let counts = |it: &Network| [it.lanes.len(), it.junctions.len(), it.roads.len(), it.objects.len()];
        let mut moved = network.moved_sections(earlier).filter(|_| counts(network) == counts(earlier))?;
        for id in network.section_ids() {
            let setting = |it: &'a Network| {
                it[id].lanes.first().map(|lane| (it[*lane].junction, it[*lane].road.map(|road| &it[road].bridges)))
            };
            moved[id.index()] |= setting(network) != setting(earlier);
        }
        let has_moved = |lane: &Lane| lane.parts.iter().any(|(section, _)| moved[section.index()]);
        let lanes = network.lane_ids().map(|id| has_moved(&network[id]) || !is_same_lane(&network[id], &earlier[id]));
        Some(Self { network, earlier, lanes: lanes.collect(), moved })
    }

    fn is_same_junction(&self, id: JunctionId) -> bool {
        let Junction { outlines, is_bounded, floor, id: _, name: _, members: _, span: _ } = &self.network[id];
        let other = &self.earlier[id];
        (outlines, is_bounded, floor) == (&other.outlines, &other.is_bounded, &other.floor)
    }

    /// Tells whether a job may have other bounds, or bear otherwise on the earthworks.
    pub fn has_moved(&self, job: &Job) -> bool {
        job.sections().iter().any(|id| self.moved[id.index()])
            || match job {
                Job::Junction(id, _) => !self.is_same_junction(*id),
                Job::Object(id) => !is_same_object(&self.network[*id], &self.earlier[*id]),
                Job::Section(_) | Job::Terrain | Job::Hills(_) => false,
            }
    }

    pub fn has_anything_moved(&self, earlier: &Plan) -> bool {
        self.moved.contains(&true) || earlier.jobs.iter().any(|job| self.has_moved(job))
    }

    /// A section's ends are sealed to those that it meets, and its arrows lead into other lanes.
    fn is_touched(&self, id: SectionId) -> bool {
        let section = &self.network[id];
        let has_changed = |lane: LaneId| self.lanes[lane.index()];
        let reaches_change = |Lane { links, changes, .. }: &Lane| {
            links.iter().flatten().any(|next| has_changed(next.lane))
                || changes.as_flattened().iter().flatten().any(|beside| has_changed(beside.lane))
        };
        !is_same_section(section, &self.earlier[id])
            || section.abutting.iter().flatten().any(|(other, _)| self.moved[other.index()])
            || section.lanes.iter().any(|lane| has_changed(*lane) || reaches_change(&self.network[*lane]))
    }

    /// Returns the finest detail at which a job's mesh is as it was, earthworks apart.
    pub fn finest_unchanged(&self, job: &Job, [earlier, plan]: [&Plan; 2]) -> Option<Detail> {
        if self.has_moved(job) || job.sections().iter().any(|id| self.is_touched(*id)) {
            return None;
        }
        let mut widest: Option<f64> = None;
        for &lane in job.sections().iter().flat_map(|id| &self.network[*id].lanes) {
            let is_same = plan.markings_of(lane).eq(earlier.markings_of(lane))
                && plan.markings_of(lane).all(|id| is_same_marking(&self.network[id], &self.earlier[id]));
            if !is_same {
                let widths = plan.markings_of(lane).map(|id| self.network[id].width);
                let earlier_widths = earlier.markings_of(lane).map(|id| self.earlier[id].width);
                widest = Some(widths.chain(earlier_widths).fold(widest.unwrap_or(0.0), f64::max));
            }
        }
        widest.map_or(Some(Detail::FINEST), finest_without_line)
    }
}
