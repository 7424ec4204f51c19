//! The lane graph, as a driver sees it.

use crate::{DirectedLane, End, LaneId, Network, Side};

impl Network {
    /// Gives a lane in its own direction.
    pub fn directed_lane(&self, lane: LaneId) -> DirectedLane {
        DirectedLane { lane, entry: self[lane].entry }
    }

    pub(crate) fn legal(&self, lane: LaneId, entry: End) -> Option<DirectedLane> {
        (self[lane].entry == entry || self[lane].is_two_way()).then_some(DirectedLane { lane, entry })
    }

    /// Gives every lane in each direction that it may be taken.
    pub fn directed_lanes(&self) -> impl Iterator<Item = DirectedLane> {
        self.lane_ids().flat_map(move |lane| {
            let entry = self[lane].entry;
            [entry, entry.opposite()].into_iter().filter_map(move |entry| self.legal(lane, entry))
        })
    }

    pub fn directed_lane_name(&self, directed_lane: DirectedLane) -> String {
        let lane = &self[directed_lane.lane];
        format!("{}{}", lane.name, if directed_lane.entry == lane.entry { "" } else { "r" })
    }

    pub fn successors(&self, directed_lane: DirectedLane) -> impl Iterator<Item = DirectedLane> {
        self.links(directed_lane.exit()).iter().filter_map(|next| self.legal(next.lane, next.end))
    }

    pub fn predecessors(&self, directed_lane: DirectedLane) -> impl Iterator<Item = DirectedLane> {
        self.links(directed_lane.entrance()).iter().filter_map(|before| self.legal(before.lane, before.end.opposite()))
    }

    /// Gives the lane on the driver's given side, if the marking between may be crossed somewhere.
    pub fn neighbour(&self, directed_lane: DirectedLane, drivers_side: Side) -> Option<DirectedLane> {
        self[directed_lane.lane].changes[directed_lane.entry as usize][drivers_side as usize]
            .and_then(|beside| self.legal(beside.lane, beside.entry))
    }

    /// Gives the lane to which a change to the driver's given side leads, if the lane's main user may make it.
    pub fn change(&self, directed_lane: DirectedLane, drivers_side: Side) -> Option<DirectedLane> {
        let (lane, beside) = (&self[directed_lane.lane], self.neighbour(directed_lane, drivers_side)?);
        (lane.users() & self[beside.lane].users_from(beside.entry)).contains(lane.main_user()).then_some(beside)
    }
}
