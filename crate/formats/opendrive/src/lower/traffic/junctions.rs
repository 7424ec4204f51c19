//! Resolves right of way in a junction, by a priority road or by priority to the right.

use std::collections::{BTreeMap, HashSet};

use glam::DVec2;
use roadlens_geometry::Station;
use roadlens_network::{DirectedLane, End, JunctionId, LaneId, Network, Participants, Priority, RuleSource};

use crate::{lower::Layout, model::Regulations};

/// This is the cosine of the widest angle between lanes that come from one arm.
const SAME_ARM: f64 = 0.94;
/// This is the sine of the least angle at which an arm lies to the right of another.
const TO_THE_RIGHT: f64 = 0.5;
/// A sign applies to the junction that begins within this many metres, and this many lanes, after it.
const REACH: f64 = 150.0;
const MAX_LANES_WALKED: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Precedence {
    PriorityRoad,
    ToTheRight,
}

/// A sign's statement about priority at the next junction.
pub struct PriorityNotice {
    pub precedence: Precedence,
    pub place: (DirectedLane, f64),
    pub source: RuleSource,
}

/// The lanes through a junction that come from one direction.
struct Arm {
    direction: DVec2,
    lanes: Vec<LaneId>,
}

fn arms(network: &Network, roads: &[&Layout]) -> Vec<Arm> {
    let mut arms: Vec<Arm> = Vec::new();
    for (layout, entry) in roads.iter().flat_map(|layout| End::BOTH.map(|entry| (layout, entry))) {
        let along = DVec2::from_angle(layout.road.end_pose(entry).heading);
        let direction = if entry == End::Start { along } else { -along };
        let is_driven = |lane: &LaneId| network[*lane].users_from(entry).intersects(Participants::VEHICLES);
        let lanes = layout.lanes().map(|(lane, _)| *lane).filter(is_driven);
        match arms.iter_mut().find(|arm| arm.direction.dot(direction) > SAME_ARM) {
            Some(arm) => arm.lanes.extend(lanes),
            None => arms.push(Arm { direction, lanes: lanes.collect() }),
        }
    }
    arms.retain(|arm| !arm.lanes.is_empty());
    arms
}

/// Returns the first lane in a junction after a place.
fn next_in_junction(network: &Network, (directed_lane, s): (DirectedLane, f64)) -> Option<LaneId> {
    let mut walked = -(s - network.s_at(directed_lane.entrance())).abs();
    let ahead = std::iter::successors(Some(directed_lane), |directed_lane| {
        walked += network[directed_lane.lane].length();
        network.successors(*directed_lane).next().filter(|_| walked < REACH)
    });
    ahead.take(MAX_LANES_WALKED).map(|directed_lane| directed_lane.lane).find(|lane| network[*lane].junction.is_some())
}

/// Returns the header's default for the type of a junction's roads, or of those that lead into it.
fn by_default(
    network: &Network,
    layouts: &[Layout],
    roads: &[&Layout],
    regulations: &Regulations,
) -> Option<RuleSource> {
    let linked = roads.iter().flat_map(|layout| layout.lanes()).flat_map(|(lane, _)| network.linked_lanes(*lane));
    let mut around = linked.filter_map(|lane| Some((&layouts[network[lane].road?.index()], network[lane].middle())));
    around.find_map(|(layout, s)| {
        let ((road_type, _), _) = layout.road.types.at(Station::At(s))?;
        let (_, span) = regulations.priority_to_the_right.iter().find(|(own, _)| own == road_type)?;
        Some(RuleSource::Record("<defaultRegulations>", *span))
    })
}

pub fn resolve(network: &mut Network, layouts: &[Layout], regulations: &Regulations, notices: &[PriorityNotice]) {
    if notices.is_empty() && regulations.priority_to_the_right.is_empty() {
        return;
    }
    let mut junctions = BTreeMap::<JunctionId, (Vec<&Layout>, Vec<(LaneId, &PriorityNotice)>)>::new();
    for (layout, junction) in layouts.iter().filter_map(|it| Some((it, network.junction_of_road(it.id)?))) {
        junctions.entry(junction).or_default().0.push(layout);
    }
    for (lane, notice) in notices.iter().filter_map(|it| Some((next_in_junction(network, it.place)?, it))) {
        network[lane].junction.into_iter().for_each(|id| junctions.entry(id).or_default().1.push((lane, notice)));
    }
    let controls = &network.controls;
    let places = controls.controls.iter().flat_map(|control| control.car_lanes());
    let places = places.filter_map(|it| Some((DirectedLane { lane: it.lane, entry: it.entry? }, it.s?)));
    let signed: HashSet<_> = places.filter_map(|place| network[next_in_junction(network, place)?].junction).collect();
    let stated: HashSet<_> =
        controls.priorities.iter().flat_map(|it| &it.yielding).map(|it| network[*it].junction).collect();
    for (id, (roads, notices)) in junctions.into_iter().filter(|(id, _)| !stated.contains(&Some(*id))) {
        let arms = arms(network, &roads);
        let find = |precedence| notices.iter().filter(move |(_, notice)| notice.precedence == precedence);
        let lanes = |is_meant: &dyn Fn(&Arm) -> bool| -> Vec<_> {
            arms.iter().filter(|arm| is_meant(arm)).flat_map(|arm| arm.lanes.iter().copied()).collect()
        };
        let mut found = Vec::new();
        if let Some((_, PriorityNotice { source, .. })) = find(Precedence::PriorityRoad).next() {
            // Where the other arms have signs of their own, those say who gives way.
            let signs: HashSet<_> = find(Precedence::PriorityRoad).map(|(lane, _)| lane).collect();
            let is_main = |arm: &Arm| arm.lanes.iter().any(|lane| signs.contains(lane));
            let priority = Priority { first: lanes(&is_main), yielding: lanes(&|arm| !is_main(arm)), source: *source };
            found.extend((!signed.contains(&id)).then_some(priority));
        } else {
            let posted = find(Precedence::ToTheRight).next().map(|(_, notice)| notice.source);
            let default = || by_default(network, layouts, &roads, regulations).filter(|_| !signed.contains(&id));
            for (arm, source) in arms.iter().zip(std::iter::repeat(posted.or_else(default)).map_while(|it| it)) {
                let first = lanes(&|other| arm.direction.perp_dot(other.direction) > TO_THE_RIGHT);
                found.push(Priority { first, yielding: arm.lanes.clone(), source });
            }
        }
        network
            .controls
            .priorities
            .extend(found.into_iter().filter(|it| !it.first.is_empty() && !it.yielding.is_empty()));
    }
}
