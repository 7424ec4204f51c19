//! Chooses the lanelets that refer to each light and sign.

use std::collections::{BTreeMap, HashMap};

use glam::DVec3;
use roadlens_geometry::{SharedSort, sort_by_number};
use roadlens_network::{
    ControlKind, DirectedLane, DirectedRun, End, Item, LaneId, LinkedLayout, Network, StopPosition,
};

use super::Conversion;

/// Signals stop traffic only once if their lines are within this distance along a lane.
const SAME_STOP: f64 = 6.0;
/// A stop line belongs to a junction if it is within this distance before it.
const BEFORE_JUNCTION: f64 = 25.0;
/// A sign may still be meant for a junction if it is within this distance before it.
const FAR_BEFORE_JUNCTION: f64 = 100.0;
const MAX_RUNS_WALKED: usize = 128;
const MAX_LANES_WALKED: usize = 8;

/// A directed lane, and an s on it.
type LanePosition = (DirectedLane, f64);

/// The place where one control stops one directed run.
pub struct ControlStop {
    pub control: usize,
    control_kind: ControlKind,
    host: DirectedRun,
    middle: DVec3,
    pub ahead: DVec3,
    /// The order is left, right.
    pub ends: [DVec3; 2],
}

/// The lights and signs that govern traffic entering a junction on one run.
#[derive(Default)]
pub struct Entry {
    /// These are indices into the controls.
    pub lights: Vec<usize>,
    pub has_sign: bool,
    /// A sign or a light is further back, and may or may not be meant for the junction.
    pub is_in_doubt: bool,
}

pub struct Stops {
    all: Vec<ControlStop>,
    /// The stops are indexed by the run that refers to them, and by control kind.
    referred: BTreeMap<(DirectedRun, u8), Vec<usize>>,
    pub entries: HashMap<DirectedRun, Entry>,
}

/// Autoware obeys only one light on a lanelet, so a lane is cut between each two.
pub fn cuts(Conversion { network, stop_positions, .. }: &Conversion) -> Vec<(LaneId, f64)> {
    let lights = stop_positions
        .iter()
        .filter(|stop| network.controls.controls[stop.place.control].control_kind == ControlKind::Light);
    let mut places: Vec<_> = lights.map(|stop| (stop.place.directed_lane, stop.s)).collect();
    sort_by_number(&mut places, |(_, s)| *s);
    places.order_by_key(|(directed_lane, _)| *directed_lane);
    let apart = places.windows(2).filter(|pair| pair[0].0 == pair[1].0 && pair[1].1 - pair[0].1 > SAME_STOP);
    apart.map(|pair| (pair[0].0.lane, pair[0].1.midpoint(pair[1].1))).collect()
}

/// Finds the run that takes a stop. A lane that has shrunk to nothing passes it away from a junction's edge, or else
/// across it.
fn host(
    network: &Network,
    layout: &LinkedLayout,
    directed_lane: DirectedLane,
    s: f64,
) -> Option<(DirectedRun, LaneId, f64)> {
    let onward = |&(at, _): &LanePosition| network.successors(at).next().map(|to| (to, network.s_at(to.entrance())));
    let back = |&(at, _): &LanePosition| network.predecessors(at).next().map(|to| (to, network.s_at(to.exit())));
    let mut steps: [&dyn Fn(&LanePosition) -> _; 2] = [&back, &onward];
    if network[directed_lane.lane].junction.is_some() {
        steps.reverse();
    }
    let mut places =
        steps.into_iter().flat_map(|step| std::iter::successors(Some((directed_lane, s)), step).take(MAX_LANES_WALKED));
    places.find_map(|(DirectedLane { lane, entry }, s)| {
        Some((DirectedRun { run: layout.run_at(lane, s)?, is_inverted: entry != network[lane].entry }, lane, s))
    })
}

impl ControlStop {
    fn new(network: &Network, layout: &LinkedLayout, &StopPosition { place, s }: &StopPosition) -> Option<Self> {
        let ((host, lane, s), [middle, beyond]) = (host(network, layout, place.directed_lane, s)?, place.line);
        let ([right, left], ahead) = (network.edges(lane, s), beyond - middle);
        // On a two-way lane, cars keep to one side of its centre.
        let across = ahead.truncate().perp().extend(0.0);
        let aside = if network[lane].is_two_way() { (right.midpoint(left) - middle).dot(across) } else { 0.0 };
        let ends = [0.5, -0.5].map(|side| middle + across * (aside + side * right.distance(left)));
        Some(Self {
            control: place.control,
            control_kind: network.controls.controls[place.control].control_kind,
            host,
            middle,
            ahead,
            ends,
        })
    }
}

impl Stops {
    pub fn new(conversion @ Conversion { network, .. }: &Conversion, layout: &LinkedLayout) -> Self {
        let wanted = conversion
            .stop_positions
            .iter()
            .filter(|at| (conversion.is_wanted)(Item::Lane(at.place.directed_lane.lane)));
        let all: Vec<_> = wanted.filter_map(|position| ControlStop::new(network, layout, position)).collect();
        let lit: HashMap<_, _> =
            all.iter().filter(|stop| stop.control_kind == ControlKind::Light).map(|it| (it.host, it.middle)).collect();
        let (mut referred, mut entries) = (BTreeMap::<_, Vec<_>>::new(), HashMap::<_, Entry>::new());
        for (index, stop) in all.iter().enumerate() {
            let is_light = stop.control_kind == ControlKind::Light;
            let has_next_light =
                |way: DirectedRun| is_light && lit.get(&way).is_some_and(|line| line.distance(stop.middle) > SAME_STOP);
            let (near, is_all) = junction_ahead(network, layout, stop, BEFORE_JUNCTION, &has_next_light);
            let (far, _) = junction_ahead(network, layout, stop, FAR_BEFORE_JUNCTION, &|_| false);
            far.into_iter().for_each(|way| entries.entry(way).or_default().is_in_doubt = true);
            // Autoware looks for a junction's light on the lanelets inside it, and for a sign where its line is.
            let referring = if is_light && is_all { &near[..] } else { &[stop.host] };
            referring.iter().for_each(|way| referred.entry((*way, stop.control_kind as u8)).or_default().push(index));
            for way in near {
                let entry = entries.entry(way).or_default();
                entry.has_sign |= !is_light;
                entry.lights.extend((is_light && is_all).then_some(stop.control));
            }
        }
        Self { all, referred, entries }
    }

    /// Returns each run with the controls that stop it together, and the first of their lines that it reaches.
    pub fn by_run(&self) -> Vec<(DirectedRun, Vec<usize>, &ControlStop)> {
        let mut found = Vec::new();
        for (&(way, _), indices) in &self.referred {
            let mut stops: Vec<_> = indices.iter().map(|index| &self.all[*index]).collect();
            let (origin, ahead) = (stops[0].middle, stops[0].ahead);
            sort_by_number(&mut stops, |stop| (stop.middle - origin).dot(ahead));
            let is_lit_turn = stops[0].control_kind == ControlKind::Light
                && self.entries.get(&way).is_some_and(|it| !it.lights.is_empty());
            let reach = if is_lit_turn { BEFORE_JUNCTION } else { SAME_STOP };
            for together in stops.chunk_by(|a, b| a.middle.distance(b.middle) <= reach) {
                let mut controls: Vec<_> = together.iter().map(|stop| stop.control).collect();
                controls.order();
                controls.dedup();
                found.push((way, controls, together[0]));
            }
        }
        found
    }
}

/// Returns the first runs in a junction on the ways on from a stop, and whether every way comes to one within reach.
fn junction_ahead(
    network: &Network,
    layout: &LinkedLayout,
    stop: &ControlStop,
    reach: f64,
    is_barred: &dyn Fn(DirectedRun) -> bool,
) -> (Vec<DirectedRun>, bool) {
    let (mut open, mut found, mut is_all) = (vec![stop.host], Vec::new(), true);
    for _ in 0..MAX_RUNS_WALKED {
        let Some(way) = open.pop() else { break };
        let run = &layout.runs[way.run];
        if network[run.lane].junction.is_some() {
            found.push(way);
            continue;
        }
        let [right, left] = layout.corners(way, End::End);
        let is_near = right.midpoint(left).distance(stop.middle) <= reach;
        let next = layout
            .beyond(way, End::End)
            .iter()
            .filter(|next| layout.runs[next.run].rules.users.intersects(run.rules.users));
        let (barred, free): (Vec<_>, Vec<_>) = next.partition(|next| !is_near || is_barred(**next));
        is_all &= barred.is_empty() && !free.is_empty();
        open.extend::<Vec<DirectedRun>>(free);
    }
    (found, is_all && open.is_empty())
}
