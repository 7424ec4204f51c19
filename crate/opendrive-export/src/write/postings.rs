//! Works out the signals of the file: what each shows, and where it takes effect.

use std::collections::{BTreeMap, BTreeSet};

use roadlens_geometry::DisjointSets;
use roadlens_network::{
    Control, ControlKind, DirectedLane, Item, KILOMETRES_PER_HOUR, MILES_PER_HOUR, Network, ObjectId, Participants,
    RuleSource, SignalId, SignalKind,
};

use super::{
    catalogue::Code,
    sites::{LanePlace, Sites},
};
use crate::{Conversion, Losses};

/// A sign's limit is followed over this many lanes.
const MAX_LANES_WALKED: usize = 200;

/// A head is one signal, however many rules name it. A rule that has no head gets one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Head(ObjectId),
    Rule(SignalId),
}

pub struct Posting {
    pub code: Code,
    pub places: Vec<LanePlace>,
    /// Lights that change together have the same number.
    pub controller: Option<usize>,
}

fn add_controls(conversion: &Conversion, sites: &Sites, postings: &mut BTreeMap<Source, Posting>, losses: &mut Losses) {
    let (network, controls) = (conversion.network, &conversion.network.controls.controls);
    let (mut places, mut together, mut first_with) =
        (vec![Vec::new(); controls.len()], DisjointSets::new(controls.len()), BTreeMap::new());
    for stop in conversion.stop_positions {
        let rule = controls[stop.place.control].signal;
        places[stop.place.control].extend(sites.on_lane(rule, stop.place.directed_lane, stop.s, stop.place.line[0]));
    }
    for (index, control) in controls.iter().enumerate() {
        control.objects.iter().for_each(|object| _ = together.join(index, *first_with.entry(*object).or_insert(index)));
    }
    for (index, Control { signal, control_kind, who, lanes, objects, .. }) in controls.iter().enumerate() {
        let (usual, is_light) = (Code::of_control(*control_kind), *control_kind == ControlKind::Light);
        let shows_it = |head: &Source| {
            postings.get(head).is_some_and(|it| if is_light { it.code.is_light() } else { it.code == usual })
        };
        let mut heads: Vec<_> = objects.iter().map(|id| Source::Head(*id)).filter(shows_it).collect();
        // To give way by a rule alone is a priority in the junction.
        let is_priority = *control_kind == ControlKind::GiveWay && network[*signal].kind == SignalKind::Regulation;
        if heads.is_empty() && !places[index].is_empty() && !is_priority {
            losses.added_heads.insert(*signal);
            heads.push(Source::Rule(*signal));
        }
        let is_for_vehicles = who.intersects(Participants::VEHICLES)
            && (lanes.is_empty() || lanes.iter().any(|it| network[it.lane].users().intersects(Participants::VEHICLES)));
        for head in heads {
            let posting =
                postings.entry(head).or_insert(Posting { code: usual.clone(), places: Vec::new(), controller: None });
            posting.places.extend(&places[index]);
            posting.controller = is_light.then(|| together.first(index));
            if is_light && !is_for_vehicles && posting.places.is_empty() {
                posting.code = Code::PedestrianLight;
            } else if is_for_vehicles && posting.code == Code::PedestrianLight {
                posting.code = usual.clone();
            }
        }
    }
}

/// A reader lets a sign's limit hold until other traffic joins. Tells whether that is what the map has.
fn holds_onward(network: &Network, first: DirectedLane, limit: f64) -> bool {
    let mut reached = vec![first];
    for index in 0..MAX_LANES_WALKED {
        let Some(&at) = reached.get(index) else { return true };
        let is_posted = |speed: Option<f64>| speed.is_some_and(|speed| (speed - limit).abs() < 0.01);
        if !network[at.lane]
            .speed_zones(at.entry)
            .iter()
            .all(|(_, rule)| is_posted(rule.and_then(|it| it.value.speed())))
        {
            return false;
        }
        let onward = network.successors(at).filter(|next| *next != first && network.predecessors(*next).count() == 1);
        reached.extend(onward);
    }
    false
}

fn add_speed_signs(network: &Network, sites: &Sites, postings: &mut BTreeMap<Source, Posting>) {
    for (rule, signal) in network.signal_ids().map(|id| (id, &network[id])) {
        for (_, member) in &signal.details.members {
            let Item::Object(head) = member else { continue };
            let Some(Posting { code: Code::Speed(number, unit), places, .. }) = postings.get_mut(&Source::Head(*head))
            else {
                continue;
            };
            let limit = f64::from(*number) * if *unit == "mph" { MILES_PER_HOUR } else { KILOMETRES_PER_HOUR };
            let lanes = signal.lanes.iter().map(|lane| network.directed_lane(*lane));
            let distance = |lane: &DirectedLane| network.end_point(lane.entrance()).distance(network[*head].middle());
            let nearest = lanes.min_by(|a, b| distance(a).total_cmp(&distance(b)));
            if let Some(lane) = nearest.filter(|lane| holds_onward(network, *lane, limit)) {
                places.extend(sites.on_lane(
                    rule,
                    lane,
                    network.s_at(lane.entrance()),
                    network.end_point(lane.entrance()),
                ));
            }
        }
    }
}

/// Gives the rules that are no light, sign, priority or limit.
fn left_out(conversion: &Conversion) -> Vec<SignalId> {
    let network = conversion.network;
    let rules = network.lanes.iter().flat_map(|lane| &lane.rules.speeds).flat_map(|rule| rule.limits.records());
    let of_limits =
        rules.filter_map(|(_, limit)| if let RuleSource::Signal(id) = (*limit)?.source { Some(id) } else { None });
    let kept: BTreeSet<_> = network.controls.controls.iter().map(|control| control.signal).chain(of_limits).collect();
    let is_lost = |id: &SignalId| network[*id].kind == SignalKind::Regulation && !kept.contains(id);
    network.signal_ids().filter(|id| is_lost(id) && (conversion.is_wanted)(Item::Signal(*id))).collect()
}

pub fn postings(conversion: &Conversion, sites: &Sites, losses: &mut Losses) -> BTreeMap<Source, Posting> {
    let network = conversion.network;
    let heads =
        network.object_ids().filter(|id| network[*id].head().is_some() && (conversion.is_wanted)(Item::Object(*id)));
    let posting =
        |id| (Source::Head(id), Posting { code: Code::of_head(&network[id]), places: Vec::new(), controller: None });
    let mut postings = heads.map(posting).collect();
    add_controls(conversion, sites, &mut postings, losses);
    add_speed_signs(network, sites, &mut postings);
    losses.signals = left_out(conversion);
    postings
}
