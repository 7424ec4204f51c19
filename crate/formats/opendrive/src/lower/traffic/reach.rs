//! Finds where on the lanes a signal takes effect.

use roadlens_network::{DirectedLane, End, Network, Participant, Participants};

use crate::{
    lower::Layout,
    model::{Signal, SignalBody},
};

/// A distance on a plate is followed over this many lanes at most.
const MAX_LANES_WALKED: usize = 200;

/// Returns the directed lanes whose traffic a signal or a reference faces, among those of one layer that are open to
/// `who`.
pub fn faced(network: &Network, layout: &Layout, signal: &Signal, who: Participants) -> Vec<(DirectedLane, f64)> {
    let validity = if layout.road.is_temporary { &signal.temporary_validity } else { &signal.validity };
    let s = signal.s.clamp(0.0, layout.road.length);
    // On the border of two sections, a signal stands at the start of the one that its traffic drives into.
    let directed_lanes = End::BOTH.into_iter().flat_map(|entry| {
        let inside = if entry == End::End && s > 0.0 { s.next_down() } else { s };
        let all = || layout.lanes_across(inside).into_iter().map(|(lane, _)| lane).collect();
        let lanes: Vec<_> = if signal.has_validity() { layout.valid_lanes(inside, validity) } else { all() };
        lanes.into_iter().map(move |lane| DirectedLane { lane, entry })
    });
    let is_open = |directed_lane: &DirectedLane| {
        let lane = &network[directed_lane.lane];
        let users = lane.access(s).value & who;
        if directed_lane.entry == lane.entry { !users.is_empty() } else { users.intersects(lane.rules.two_way.value) }
    };
    let mut directed_lanes: Vec<_> = directed_lanes.filter(is_open).collect();
    let is_faced = |directed_lane: &DirectedLane| signal.governs_from.is_none_or(|end| end == directed_lane.entry);
    // If a signal faces none of the lanes that its validity names, its orientation is taken to be wrong.
    if !signal.has_validity() || directed_lanes.iter().any(is_faced) {
        directed_lanes.retain(is_faced);
    }
    directed_lanes.into_iter().map(|directed_lane| (directed_lane, s)).collect()
}

/// Returns the place `metres` further on. At a fork it takes the straightest way.
pub fn further(
    network: &Network,
    (mut directed_lane, mut s): (DirectedLane, f64),
    mut metres: f64,
) -> Option<(DirectedLane, f64)> {
    for _ in 0..MAX_LANES_WALKED {
        let exit = network.s_at(directed_lane.exit());
        if metres <= (exit - s).abs() {
            return Some((directed_lane, s + metres.copysign(exit - s)));
        }
        metres -= (exit - s).abs();
        let turn = |next: &DirectedLane| {
            let [from, to] =
                [next.entrance(), next.exit()].map(|end| network.measure(end.lane, network.s_at(end), 0.5));
            (to.centre_heading - from.centre_heading).cos()
        };
        directed_lane = network.successors(directed_lane).max_by(|a, b| turn(a).total_cmp(&turn(b)))?;
        s = network.s_at(directed_lane.entrance());
    }
    None
}

/// RoadRunner writes a validity of lane 0 alone where none was set, and then an orientation that cannot be trusted.
/// Such a signal is for the traffic on whose side it stands, or on a one-way road for that which it is turned toward.
pub fn evidently_faced(
    network: &Network,
    layout: &Layout,
    signal: &Signal,
    body: &SignalBody,
) -> Vec<(DirectedLane, f64)> {
    // The nearest road in a junction is one of many that pass there.
    if signal.validity != [[0, 0]] || layout.road.junction.is_some() {
        return Vec::new();
    }
    let s = signal.s.clamp(0.0, layout.road.length);
    let lanes = layout
        .lanes_across(s)
        .into_iter()
        .filter(|(lane, _)| network[*lane].access(s).value.contains(Participant::Car));
    let directed_lanes: Vec<_> = lanes.map(|(lane, _)| network.directed_lane(lane)).collect();
    let from = |is_start| if is_start { End::Start } else { End::End };
    let is_meant = |directed_lane: &DirectedLane| {
        if directed_lanes.iter().any(|other| other.entry != directed_lane.entry) {
            return directed_lane.entry == from((body.t < 0.0) != network[directed_lane.lane].rules.keeps_left);
        }
        directed_lane.entry == from(body.turn.x.cos() > 0.0)
    };
    directed_lanes.iter().copied().filter(is_meant).map(|directed_lane| (directed_lane, s)).collect()
}
