//! Finds the places where cars stop for lights and signs, without a simulation.

use roadlens_network::{DirectedLane, Network, Participants, StopLine, StopPosition};

use crate::{
    halts::{Halt, Signage},
    streets::Streets,
};

/// On every lane for vehicles.
pub fn stop_lines_of(network: &Network) -> Vec<StopPosition> {
    let streets = &Streets::new(network, Signage::new(&network.controls), false);
    let is_governed = |directed_lane: &DirectedLane| {
        streets.signage.governs(directed_lane.lane)
            && network[directed_lane.lane]
                .access_zones()
                .iter()
                .any(|(_, users)| users.intersects(Participants::VEHICLES))
    };
    let positions = |directed_lane: DirectedLane| {
        streets.halts(network, directed_lane).iter().map(move |&Halt { control, line, distance, .. }| StopPosition {
            place: StopLine { control, directed_lane, line },
            s: streets.centreline(network, directed_lane).at(distance).s,
        })
    };
    network.directed_lanes().filter(is_governed).flat_map(positions).collect()
}
