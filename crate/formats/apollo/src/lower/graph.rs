//! Links lanes to their successors and their neighbours.

use roadlens_network::{DirectedLane, End, LaneEnd, LaneId, MAX_LINKS, Network, Participants, Side};

use super::{Lowered, markings::stretches};
use crate::{
    model::{Boundary, Line, Role},
    rules,
};

/// Gives the ends at which a lane meets its successor. A two-way lane may be drawn in either direction.
fn ends(network: &Network, lanes: [LaneId; 2]) -> [LaneEnd; 2] {
    let usual = [LaneEnd { lane: lanes[0], end: End::End }, LaneEnd { lane: lanes[1], end: End::Start }];
    let [from, to] = usual.map(|own| {
        let is_turnable = !network[own.lane].is_drivable() || network[own.lane].is_two_way();
        [own, if is_turnable { own.opposite() } else { own }]
    });
    let gap = |[from, to]: &[LaneEnd; 2]| network.end_point(*from).distance(network.end_point(*to));
    let pairs = from.into_iter().flat_map(|from| to.map(|to| [from, to]));
    pairs.into_iter().find(|pair| gap(pair) <= Network::MAX_JUMP).unwrap_or(usual)
}

fn is_crossable(lines: &[Line]) -> bool {
    lines.iter().all(|line| matches!(line, Line::Painted { is_dotted: true, .. }))
}

impl Lowered<'_> {
    /// Apollo's router follows successors alone.
    pub(super) fn link(&mut self) {
        for &(lane, index) in &self.lanes {
            let element = &self.map.elements[index];
            for next in element.targets(Role::Link(End::End)) {
                let Some([from, to]) = self.lane(next).map(|next| ends(&self.network, [lane, next])) else { continue };
                if !self.network.link(from, to) {
                    let name = &self.network[to.lane].name;
                    let message = format!("over {MAX_LINKS} links meet at one end; that to lane {name} is left out");
                    self.findings.error(element.span, rules::LIMIT, message);
                }
            }
        }
    }

    pub(super) fn add_neighbours(&mut self, boundaries: &[[Boundary; 2]]) {
        let mut oncoming = [0; 2];
        for &(lane, index) in &self.lanes {
            for reference in &self.map.elements[index].references {
                let (Role::Neighbour { side, is_forward }, Some(other)) =
                    (reference.role, reference.target.and_then(|it| self.lane(it)).filter(|other| *other != lane))
                else {
                    continue;
                };
                let section = self.network[lane].parts[0].0;
                self.network[section].has_neighbour[side as usize] = true;
                let is_for_vehicles = |lane: LaneId| self.network[lane].users().intersects(Participants::VEHICLES);
                if !is_for_vehicles(lane) || !is_for_vehicles(other) {
                    continue;
                } else if is_forward {
                    allow_change(&mut self.network, [lane, other], side, &boundaries[lane.index()][side as usize]);
                } else {
                    oncoming[side as usize] += 1;
                }
            }
        }
        let keeps_left = oncoming[Side::Right as usize] > oncoming[Side::Left as usize];
        self.network.lanes.iter_mut().for_each(|lane| lane.rules.keeps_left = keeps_left);
    }
}

/// Allows a change where the boundary is dotted, or has no type at all.
fn allow_change(network: &mut Network, [lane, other]: [LaneId; 2], side: Side, boundary: &Boundary) {
    let lane = &mut network[lane];
    if lane.changes[End::Start as usize][side as usize].is_some() {
        return;
    }
    let mut zones: Vec<_> =
        stretches(boundary, lane.length()).map(|([s, _], lines)| (s, is_crossable(lines))).collect();
    zones.dedup_by_key(|(_, is_open)| *is_open);
    if zones.len() == 1 && !zones[0].1 {
        return;
    }
    let beside = DirectedLane { lane: other, entry: End::Start };
    lane.changes[End::Start as usize][side as usize] = Some(beside);
    lane.changes[End::End as usize][side.opposite() as usize] = Some(beside.reversed());
    if zones.len() > 1 {
        lane.rules.crossable[side as usize] = zones.into_iter().collect();
    }
}
