//! Lanelets follow one another where they share two nodes, and lie side by side where they share a way.

use std::collections::HashMap;

use roadlens_network::{DirectedLane, End, LaneEnd, MAX_LINKS, Network, Participants, Side};
use roadlens_source::Findings;

use super::{lanelets::Lanelet, traffic::tags::crossings};
use crate::{Map, rules};

pub fn connect(network: &mut Network, map: &Map, lanelets: &[Lanelet], findings: &Findings) {
    link_ends(network, lanelets, findings);
    find_neighbours(network, map, lanelets);
}

fn link_ends(network: &mut Network, lanelets: &[Lanelet], findings: &Findings) {
    // The ends are indexed by their right and left node, looking out of the lanelet.
    let mut ends: HashMap<[usize; 2], Vec<LaneEnd>> = HashMap::new();
    for lanelet @ Lanelet { lane, relation, .. } in lanelets {
        for end in End::BOTH {
            let leaving = DirectedLane { lane: *lane, entry: end.opposite() };
            let [right, left] = lanelet.facing_nodes(end);
            if ends.get(&[right, left]).is_some_and(|alike| alike.len() == MAX_LINKS) {
                let message =
                    format!("over {MAX_LINKS} lanelets end in one place; {} is not linked there", relation.id);
                findings.error(relation.span, rules::LIMIT, message);
                continue;
            }
            for facing in ends.get(&[left, right]).into_iter().flatten() {
                network.link(*facing, leaving.exit());
            }
            ends.entry([right, left]).or_default().push(leaving.exit());
        }
    }
}

/// The format has no traffic side, so this takes the side on which most one-way lanelets have their oncoming neighbour.
fn keeps_left(network: &Network, beside: &[[Vec<DirectedLane>; 2]]) -> bool {
    let one_way = |directed_lanes: &Vec<DirectedLane>| {
        let is_one_way = |directed_lane: &&DirectedLane| {
            network[directed_lane.lane].is_drivable() && !network[directed_lane.lane].is_two_way()
        };
        directed_lanes.iter().find(is_one_way).map(|directed_lane| directed_lane.entry)
    };
    let count = |entries| beside.iter().filter(|sides| sides.each_ref().map(one_way) == entries).count();
    count([Some(End::End), Some(End::Start)]) > count([Some(End::Start), Some(End::End)])
}

fn find_neighbours(network: &mut Network, map: &Map, lanelets: &[Lanelet]) {
    // `beside` holds the lanes on each way's right and left, each in the way's direction.
    let mut beside: Vec<[Vec<DirectedLane>; 2]> = vec![Default::default(); map.ways.len()];
    for Lanelet { lane, bounds, .. } in lanelets {
        for side in Side::BOTH {
            for &(way, is_reversed) in &bounds[side as usize].ways {
                let directed_lane =
                    DirectedLane { lane: *lane, entry: if is_reversed { End::End } else { End::Start } };
                beside[way][directed_lane.side(side).opposite() as usize].push(directed_lane);
            }
        }
    }
    let keeps_left = keeps_left(network, &beside);
    network.lanes.iter_mut().for_each(|lane| lane.rules.keeps_left = keeps_left);
    for (way, sides) in map.ways.iter().zip(beside).filter(|(_, sides)| sides.iter().all(|side| !side.is_empty())) {
        let crossings = crossings(&way.tags);
        for toward in Side::BOTH {
            let first_open = |turn: &dyn Fn(DirectedLane) -> DirectedLane| {
                let directed_lanes = sides[toward as usize].iter().map(|directed_lane| turn(*directed_lane));
                let users = |directed_lane: &DirectedLane| {
                    network[directed_lane.lane].users_from(directed_lane.entry) & Participants::VEHICLES
                };
                directed_lanes
                    .filter(|directed_lane| !users(directed_lane).is_empty())
                    .min_by_key(|directed_lane| users(directed_lane).first())
            };
            let (along, against) = (first_open(&|directed_lane| directed_lane), first_open(&DirectedLane::reversed));
            for from in &sides[toward.opposite() as usize] {
                let section = network[from.lane].parts[0].0;
                network[section].has_neighbour[from.side(toward) as usize] = true;
                let lane = &mut network[from.lane];
                if crossings[toward as usize] && lane.users().intersects(Participants::VEHICLES) {
                    for (entry, side, to) in
                        [(from.entry, toward, along), (from.entry.opposite(), toward.opposite(), against)]
                    {
                        let change = &mut lane.changes[entry as usize][side as usize];
                        *change = change.or(to);
                    }
                }
            }
        }
    }
}
