//! Where cars cannot go on, or cannot get to. At the edge of a map that is natural, and only noted.

use std::{cell::LazyCell, collections::HashSet};

use glam::DVec2;
use pathfinding::undirected::connected_components::connected_components;
use roadlens_geometry::SharedSort;
use roadlens_source::{Findings, Severity};

use crate::{DirectedLane, End, LaneEnd, LaneId, LaneIndex, Network, Side, rules};

/// A narrower end is a taper, where no car is expected.
const NARROWEST_OPEN_END: f64 = 1.5;
/// The road is looked for this far past an end.
const LOOK_AHEAD: f64 = 1.0;
const SAME_LEVEL: f64 = 1.0;
/// This is the cosine of the widest angle between lanes that carry on from one another.
const SAME_WAY: f64 = 0.9;

pub fn check(network: &Network, explained: &[LaneEnd], findings: &Findings) {
    let index = &LazyCell::new(|| LaneIndex::new(network));
    let directed_lanes = || network.directed_lanes().filter(|directed_lane| network[directed_lane.lane].is_drivable());
    let is_drivable = |directed_lane: DirectedLane| network[directed_lane.lane].is_drivable();
    let changes = |directed_lane| Side::BOTH.into_iter().filter_map(move |side| network.change(directed_lane, side));
    let changed_into: HashSet<_> = directed_lanes().flat_map(changes).collect();
    let branches = network.branches.values().flatten().map(|branch| branch.end);
    let mut explained: HashSet<_> = explained.iter().copied().chain(branches).collect();
    let is_open = |end: LaneEnd| {
        let [right, left] = network.facing_edges(end);
        right.distance(left) >= NARROWEST_OPEN_END
    };
    // At a junction's edge, a lane change nearby is no reason for a link to be left out.
    let outside = |directed_lane: DirectedLane, end| {
        let others = network[directed_lane.lane]
            .junction
            .into_iter()
            .flat_map(|_| lanes_beyond(network, index, directed_lane, end));
        others.filter(|other| network[other.lane].junction.is_none()).min()
    };
    for directed_lane in directed_lanes().filter(|directed_lane| !network.successors(*directed_lane).any(is_drivable)) {
        let end = directed_lane.exit();
        if explained.contains(&end) || !is_open(end) {
            continue;
        }
        let outside = outside(directed_lane, end);
        let ahead = outside.or_else(|| beyond(network, index, directed_lane, end));
        // A lane that runs out beside one that goes on is a merge.
        let merges =
            outside.is_none() && changes(directed_lane).any(|beside| network.successors(beside).any(is_drivable));
        let is_unfed = ahead.is_some_and(|ahead| !network.predecessors(ahead).any(is_drivable));
        let name = network.directed_lane_name(directed_lane);
        let message = match ahead {
            Some(ahead) => format!(
                "lane {name} has no successor, though lane {} lies straight ahead; expected a link",
                network.directed_lane_name(ahead)
            ),
            None if merges => format!("lane {name} has no successor; cars must change lanes before its end"),
            None => format!("lane {name} has no successor and no road ahead, as at the edge of a map"),
        };
        explained.extend(ahead.filter(|_| is_unfed).map(DirectedLane::entrance));
        let gap = |ahead: DirectedLane| network.end_point(ahead.entrance()).distance(network.end_point(end));
        // Where the next lane starts right there, the link has surely been left out.
        let is_cut = ahead.is_some_and(|ahead| gap(ahead) <= Network::MAX_JUMP);
        let severity = if is_cut { Severity::Error } else { Severity::Warning };
        let severity = severity.only_if(is_unfed || (ahead.is_some() && !merges));
        findings.report(severity, network.end_site(end), rules::DEAD_END, message);
    }
    for directed_lane in directed_lanes().filter(|directed_lane| !network.predecessors(*directed_lane).any(is_drivable))
    {
        let end = directed_lane.entrance();
        let branches = changed_into.contains(&directed_lane)
            && changes(directed_lane).any(|beside| network.predecessors(beside).any(is_drivable))
            && outside(directed_lane, end).is_none();
        // An end of a two-way lane has been reported as a dead end.
        if explained.contains(&end) || branches || network[directed_lane.lane].is_two_way() || !is_open(end) {
            continue;
        }
        let (name, behind) = (network.directed_lane_name(directed_lane), beyond(network, index, directed_lane, end));
        let message = match behind {
            Some(behind) => format!(
                "no lane leads into lane {name}, though lane {} lies straight behind; expected a link",
                network.directed_lane_name(behind)
            ),
            None => format!("no lane leads into lane {name} and no road lies behind it, as at the edge of a map"),
        };
        findings.report(Severity::Warning.only_if(behind.is_some()), network.end_site(end), rules::UNREACHED, message);
    }
    check_islands(network, findings);
}

fn direction(network: &Network, directed_lane: DirectedLane, s: f64) -> DVec2 {
    let along = network.direction(directed_lane.lane, s);
    if directed_lane.entry == End::Start { along } else { -along }
}

fn beyond(network: &Network, index: &LaneIndex, directed_lane: DirectedLane, end: LaneEnd) -> Option<DirectedLane> {
    lanes_beyond(network, index, directed_lane, end).min()
}

/// Gives the lanes for cars that lie just past one end of a directed lane, and run the same way.
pub fn lanes_beyond(
    network: &Network,
    index: &LaneIndex,
    directed_lane: DirectedLane,
    end: LaneEnd,
) -> impl Iterator<Item = DirectedLane> {
    let travel = direction(network, directed_lane, network[end.lane].range[end.end as usize]);
    let outward = if end == directed_lane.exit() { travel } else { -travel };
    let above = network.end_point(end) + (outward * LOOK_AHEAD).extend(SAME_LEVEL);
    let hits = index.beneath(network, above).into_iter();
    let near = hits.filter(|hit| hit.distance <= 2.0 * SAME_LEVEL && network[hit.lane].is_drivable());
    let ways = near.flat_map(|hit| End::BOTH.map(|entry| (network.legal(hit.lane, entry), hit.s)));
    let alike =
        ways.filter_map(move |(other, s)| other.filter(|other| direction(network, *other, s).dot(travel) > SAME_WAY));
    alike.filter(move |other| other.lane != directed_lane.lane)
}

/// Lanes belong together where they are linked, or lie side by side. Carriageways with no link between them are
/// usual, so an island is only noted.
fn check_islands(network: &Network, findings: &Findings) {
    let lanes: Vec<_> = network.lane_ids().filter(|lane| network[*lane].is_drivable()).collect();
    let neighbours = |id: &LaneId| {
        let lane = &network[*id];
        let linked = network.linked_lanes(*id);
        let beside = lane.changes.iter().flatten().flatten().map(|directed_lane| directed_lane.lane);
        let section = network[lane.parts[0].0].lanes.iter().copied();
        let is_drivable = |lane: &LaneId| network[*lane].is_drivable();
        linked.chain(beside).filter(is_drivable).chain(section.filter(is_drivable).take(1)).collect::<Vec<_>>()
    };
    let groups = connected_components(&lanes, neighbours);
    let mut groups: Vec<_> = groups.iter().filter_map(|group| Some((*group.iter().min()?, group.len()))).collect();
    groups.order_by_key(|(first, size)| (usize::MAX - size, *first));
    let Some((&(_, largest), islands)) = groups.split_first() else { return };
    for &(first, size) in islands {
        let message = format!(
            "lane {} is on an island of {size} of the {} lanes for cars; no link joins it to the largest part, of {largest}",
            network[first].name,
            lanes.len()
        );
        findings.note(network.site(first, network[first].middle()), rules::ISLAND, message);
    }
}
