//! Lights that govern nothing, and lights that let crossing traffic go at once.

use std::collections::{BTreeMap, HashSet};

use glam::{DVec2, DVec3};
use roadlens_geometry::{Tolerance, distinct, polyline};
use roadlens_network::{Control, ControlKind, DirectedLane, Item, LaneId, Network, Participant, SignalId, rules};
use roadlens_source::{FindingSite, Findings};

/// Two approaches cross if the size of their cosine is under this. Oncoming traffic may share a green.
const CROSSING: f64 = 0.6;
const SAME_LEVEL: f64 = 2.0;
const COARSE: Tolerance = Tolerance { distance: 0.25, heading: 0.2 };
/// This is far more than one group of lights governs in any real map.
const MAX_APPROACHES: usize = 64;

/// A lane that has green, with the centres of the ways on through its junction.
struct Approach {
    signal: SignalId,
    lane: LaneId,
    heading: DVec2,
    movements: Vec<(LaneId, Vec<DVec3>)>,
}

impl Approach {
    fn new(network: &Network, signal: SignalId, lane: LaneId) -> Option<Self> {
        let movements = network.movements(lane);
        // Traffic that has entered the junction by an earlier lane may have turned already.
        let mut first = *movements.first()?;
        for _ in 0..MAX_APPROACHES {
            let before = network.predecessors(first).next();
            let Some(before) = before.filter(|it| network[it.lane].junction == network[first.lane].junction) else {
                break;
            };
            first = before;
        }
        let heading = network.measure(first.lane, network.s_at(first.entrance()), 0.5).centre_heading;
        let centre = |it: DirectedLane| (it.lane, network.centre_line(it.lane, COARSE));
        let movements = movements.into_iter().filter(|it| network[it.lane].is_drivable()).map(centre).collect();
        Some(Self { signal, lane, heading: DVec2::from_angle(heading), movements })
    }

    fn crossing(&self, other: &Self) -> Option<(LaneId, LaneId, DVec3)> {
        let pairs = self.movements.iter().flat_map(|own| other.movements.iter().map(move |other| (own, other)));
        let mut pairs =
            pairs.filter(|(own, other_way)| self.heading.dot(other.heading).abs() < CROSSING && own.0 != other_way.0);
        pairs.find_map(|((own, a), (other, b))| {
            let point = polyline::crossing(a, b).filter(|point| polyline::distance(b, *point) < SAME_LEVEL)?;
            Some((*own, *other, point))
        })
    }
}

fn site(network: &Network, item: Item, position: DVec3) -> FindingSite {
    FindingSite {
        position: Some(position.into()),
        item: Some(network.item_name(item)),
        ..network.details(item).span.into()
    }
}

pub fn check(network: &Network, findings: &Findings) {
    let is_for_cars =
        |control: &&Control| control.control_kind == ControlKind::Light && control.who.contains(Participant::Car);
    // Lights that share a head or a controller change together.
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for control in network.controls.controls.iter().filter(is_for_cars) {
        let lanes =
            control.lanes.iter().map(|it| (control.signal, it.lane)).filter(|(_, lane)| network[*lane].is_drivable());
        for owner in control.objects.iter().map(|id| Item::Object(*id)).chain([Item::Signal(control.signal)]) {
            groups.entry(owner).or_default().extend(lanes.clone());
        }
    }
    let mut seen = HashSet::new();
    for (owner, lanes) in groups {
        let lanes = distinct(lanes);
        if lanes.len() > 1 && seen.insert(lanes.clone()) {
            check_group(network, owner, &lanes, findings);
        }
    }
}

fn check_group(network: &Network, owner: Item, lanes: &[(SignalId, LaneId)], findings: &Findings) {
    let approach = |&(signal, lane): &_| Approach::new(network, signal, lane);
    let all: Vec<_> = lanes.iter().take(MAX_APPROACHES).filter_map(approach).collect();
    let mut pairs = all.iter().enumerate().flat_map(|(index, own)| all[..index].iter().map(move |other| (other, own)));
    let Some((own, other, (a, b, point))) = pairs.find_map(|(own, other)| Some((own, other, own.crossing(other)?)))
    else {
        return;
    };
    let [own, other] =
        [own, other].map(|it| format!("lane {} (light {})", network[it.lane].name, network[it.signal].name));
    let message = format!(
        "{} gives green to {own} and to {other} at once, though lanes {} and {} cross; expected lights that change apart",
        network.item_name(owner),
        network[a].name,
        network[b].name
    );
    findings.warning(site(network, owner, point), rules::CONFLICTING_GREENS, message);
}

/// This runs after the format's own checks, which know more of why a light governs nothing.
pub fn check_unused(network: &Network, findings: &Findings) {
    let is_unused = |it: &&Control| {
        it.control_kind == ControlKind::Light
            && it.who.contains(Participant::Car)
            && network[it.signal].lanes.is_empty()
    };
    let reported = std::cell::LazyCell::new(|| findings.faulty_starts());
    for Control { signal, .. } in network.controls.controls.iter().filter(is_unused) {
        if !reported.contains(&network[*signal].details.span.start) {
            let message =
                format!("light {} governs no lane, and has no effect; expected at least one", network[*signal].name);
            findings.warning(
                site(network, Item::Signal(*signal), network[*signal].position),
                rules::UNUSED_SIGNAL,
                message,
            );
        }
    }
}
