//! What matching needs of each lane, worked out when a pose first comes near it.

use std::sync::{Arc, OnceLock};

use roadlens_network::{IndexedNetwork, LaneEnd, LaneId, Quad};

/// Two poses that are further apart than this many metres say nothing about each other's lanes.
pub const MAX_STEP: f64 = 40.0;
const MAX_REACHED: usize = 256;

pub struct Lanes {
    pub network: Arc<IndexedNetwork>,
    quads: Vec<OnceLock<Vec<Quad>>>,
    reached: Vec<OnceLock<Vec<(LaneId, f64)>>>,
}

impl Lanes {
    pub fn new(network: Arc<IndexedNetwork>) -> Self {
        // Building the index uses all threads, and so must not wait for one of them.
        network.lane_index();
        let (quads, reached) = network.lane_ids().map(|_| (OnceLock::new(), OnceLock::new())).unzip();
        Self { network, quads, reached }
    }

    pub fn quads(&self, lane: LaneId) -> &[Quad] {
        self.quads[lane.index()].get_or_init(|| self.network.quads(lane))
    }

    /// Gives the metres of other lanes between two, by links in either direction and without turning round.
    pub fn gap(&self, from: LaneId, to: LaneId) -> Option<f64> {
        let reached = self.reached[from.index()].get_or_init(|| self.reach(from));
        reached.iter().filter(|(lane, _)| *lane == to).map(|(_, gap)| *gap).reduce(f64::min)
    }

    fn reach(&self, lane: LaneId) -> Vec<(LaneId, f64)> {
        let (network, own) = (&self.network, self.network.directed_lane(lane));
        let linked = [own.entrance(), own.exit()].into_iter().flat_map(|end| network.links(end));
        let mut entrances: Vec<(LaneEnd, f64)> = linked.map(|end| (*end, 0.0)).collect();
        let mut next = 0;
        while let Some(&(LaneEnd { lane, end }, gap)) = entrances.get(next).filter(|_| entrances.len() < MAX_REACHED) {
            let gap = gap + network[lane].length();
            let onward = network.links(LaneEnd { lane, end: end.opposite() }).iter().filter(|_| gap <= MAX_STEP);
            entrances.extend(onward.map(|end| (*end, gap)));
            next += 1;
        }
        let by_branch = network.linked_lanes(lane).map(|lane| (lane, 0.0));
        entrances.into_iter().map(|(end, gap)| (end.lane, gap)).chain(by_branch).collect()
    }

    /// Tells whether two lanes share an edge.
    pub fn are_side_by_side(&self, a: LaneId, b: LaneId) -> bool {
        let [first, second] = [a, b].map(|lane| &self.network[lane]);
        let is_next_slot = |(section, slot): &(_, usize)| {
            second.parts.iter().any(|(own, at)| own == section && at.abs_diff(*slot) == 1)
        };
        first.parts.iter().any(is_next_slot)
            || first.changes.as_flattened().iter().flatten().any(|beside| beside.lane == b)
            || first.bounds.iter().flatten().any(|line| second.bounds.iter().any(|lines| lines.contains(line)))
    }
}
