//! Finds the places where cars stop for lights and signs, without a simulation.

use roadlens_network::{DirectedLane, Network, Participants, StopLine, StopPosition};

use crate::{
    lane_cache::LaneCache,
    stop_points::{Signage, StopPoint},
};

/// Returns the stop positions on every lane for vehicles.
pub fn stop_lines_of(network: &Network) -> Vec<StopPosition> {
    let lane_cache = &LaneCache::new(network, Signage::new(&network.controls), false);
    let is_governed = |directed_lane: &DirectedLane| {
        lane_cache.signage.governs(directed_lane.lane)
            && network[directed_lane.lane]
                .access_zones()
                .iter()
                .any(|(_, users)| users.intersects(Participants::VEHICLES))
    };
    let positions = |directed_lane: DirectedLane| {
        lane_cache.stop_points(network, directed_lane).iter().map(
            move |&StopPoint { control, line, distance, .. }| StopPosition {
                place: StopLine { control, directed_lane, line },
                s: lane_cache.centreline(network, directed_lane).at(distance).s,
            },
        )
    };
    network.directed_lanes().filter(is_governed).flat_map(positions).collect()
}
