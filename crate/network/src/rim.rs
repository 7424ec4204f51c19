//! The rim of a part of a map.

use std::collections::BTreeSet;

use crate::{DirectedLane, End, LaneEnd, LaneId, LaneIndex, Network, Side, check::lanes_beyond};

/// The two ends of a lane of fewer metres than this look like ends that were meant to meet.
const SHORTEST_AT_RIM: f64 = 0.5;

impl Network {
    /// An open end that lies on another lane looks like a forgotten link. These lanes would explain a part's.
    pub fn lanes_lacking(&self, index: &LaneIndex, part: &BTreeSet<LaneId>) -> Vec<LaneId> {
        let mut lacking = Vec::new();
        for &lane in part {
            let [start, end] = self[lane].range;
            if end - start < SHORTEST_AT_RIM {
                lacking.extend(self.linked_lanes(lane));
            }
            let directed_lanes = End::BOTH.into_iter().filter_map(|entry| self.legal(lane, entry));
            for directed_lane in directed_lanes.filter(|_| self[lane].is_drivable()) {
                lacking.extend(self.lacking_at(
                    index,
                    part,
                    directed_lane,
                    directed_lane.entrance(),
                    self.predecessors(directed_lane),
                ));
                lacking.extend(self.lacking_at(
                    index,
                    part,
                    directed_lane,
                    directed_lane.exit(),
                    self.successors(directed_lane),
                ));
            }
        }
        lacking.retain(|lane| !part.contains(lane));
        lacking
    }

    fn lacking_at(
        &self,
        index: &LaneIndex,
        part: &BTreeSet<LaneId>,
        directed_lane: DirectedLane,
        end: LaneEnd,
        linked: impl Iterator<Item = DirectedLane>,
    ) -> Vec<LaneId> {
        let linked: Vec<_> = linked.map(|other| other.lane).filter(|lane| self[*lane].is_drivable()).collect();
        if linked.iter().any(|lane| part.contains(lane)) {
            return Vec::new();
        }
        let beyond: Vec<_> =
            lanes_beyond(self, index, directed_lane, end).filter(|other| part.contains(&other.lane)).collect();
        match linked.first() {
            _ if beyond.is_empty() => Vec::new(),
            Some(next) => vec![*next],
            // It is open in the whole map too, where the lanes around it may show that it merges or branches.
            None => {
                let around = Side::BOTH.into_iter().filter_map(|side| self.change(directed_lane, side)).chain(beyond);
                around.flat_map(|other| self.linked_lanes(other.lane).chain([other.lane])).collect()
            }
        }
    }
}
