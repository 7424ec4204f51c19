//! Applies what signals demand to the lanes that they face.

use std::collections::HashMap;

use roadlens_geometry::distinct;
use roadlens_network::{
    Control, ControlKind, ControlledLane, DirectedLane, Item, Network, ObjectKind, Participant, Participants, RoadId,
    RuleSource, SignCode, SignKind, SignalId, SpeedOrder, SpeedSign,
};
use roadlens_source::Findings;

use super::{
    junctions::{Precedence, PriorityNotice},
    meaning::PostedSpeed,
    posted::{SignAssembly, gather},
    reach::{evidently_faced, faced, further},
};
use crate::{
    lower::Lowered,
    model::{Instruction, Semantics, Signal, Supplement},
    rules,
};

fn control(
    network: &Network,
    signal: SignalId,
    control_kind: ControlKind,
    who: Participants,
    places: &[(DirectedLane, f64)],
) -> Control {
    let is_own = |member: &Item| matches!(member, Item::Object(id) if network[*id].kind.is_signal_head() || network[*id].kind == ObjectKind::Controller);
    let members = network[signal].details.members.iter().map(|(_, member)| member).filter(|member| is_own(member));
    let objects = members.filter_map(|member| if let Item::Object(id) = member { Some(*id) } else { None });
    let controlled = |&(DirectedLane { lane, entry }, s): &_| ControlledLane { lane, s: Some(s), entry: Some(entry) };
    let lanes = places.iter().map(controlled).collect();
    Control { signal, control_kind, who, lanes, lines: Vec::new(), objects: objects.collect() }
}

/// Closes each lane from a place to its end. On a two-way lane it bars only the traffic that the sign faces.
fn prohibit(network: &mut Network, signal: SignalId, who: Participants, places: &[(DirectedLane, f64)]) {
    for &(directed_lane, s) in places {
        let (exit, source) = (network.s_at(directed_lane.exit()), RuleSource::Signal(signal));
        let lane = &mut network[directed_lane.lane];
        // Another sign may have barred the other direction already, which turning the lane again would undo.
        let is_turned = matches!(lane.rules.two_way.source, RuleSource::Signal(_)) && lane.entry == directed_lane.entry;
        if lane.is_two_way() && !is_turned && !places.contains(&(directed_lane.reversed(), s)) {
            lane.entry = directed_lane.entry.opposite();
            (lane.rules.two_way.value, lane.rules.two_way.source) = (lane.rules.two_way.value - who, source);
        } else if s == exit {
            let next: Vec<_> = network.successors(directed_lane).collect();
            next.into_iter().for_each(|next| network[next.lane].prohibit(who, [f64::MIN, f64::MAX], source));
        } else {
            lane.prohibit(who, [s.min(exit), s.max(exit)], source);
        }
    }
}

fn report_assumptions(signal: &SignAssembly, findings: &Findings) {
    let (sign, Signal { id, span, .. }) = (&signal.body.sign, signal.places[0].1);
    let is_speed = |code: &SignCode| matches!(code.kind, SignKind::Speed(_));
    let Some(code) = sign.known_code().filter(is_speed).filter(|_| sign.semantics.is_none()) else { return };
    match sign.posted_speed(code) {
        None if !sign.is_dynamic => {
            findings.warning(*span, rules::MISSING, format!("speed sign {id} has no value, and sets no limit"))
        }
        Some(PostedSpeed { number, unit, assumption: Some(assumption) }) => {
            let message = format!("speed sign {id} is read as {:.0} km/h, since {assumption}", number * unit * 3.6);
            findings.warning(*span, rules::ASSUMED, message);
        }
        _ => {}
    }
}

/// Handles a signal whose orientation and validity leave it no lane. Returns the places that it is evidently for.
fn without_lanes(
    network: &Network,
    signal: &SignAssembly,
    instruction: &Instruction,
    findings: &Findings,
) -> Vec<(DirectedLane, f64)> {
    let ((layout, place), own) = (signal.places[0], &network[signal.id]);
    let places = evidently_faced(network, layout, place, signal.body);
    if let Some((first, _)) = places.first() {
        let message = format!(
            "{} {} is valid for lane 0 alone, and is taken to be for the traffic of lane {}; expected a <validity> that says so",
            own.kind.noun(),
            own.name,
            network[first.lane].name
        );
        findings.warning(place.span, rules::ASSUMED, message);
    } else if matches!(instruction, Instruction::Control(..) | Instruction::Speed(..))
        && place.temporary_validity.is_empty()
    {
        let message = format!(
            "{} {} faces no lane for cars, and has no effect; expected its orientation, <validity> or references to name one",
            own.kind.noun(),
            own.name
        );
        findings.warning(place.span, rules::UNUSED_SIGNAL, message);
    }
    places
}

/// Applies all signals. Returns what signs say about priority at the junctions ahead.
pub fn resolve(lowered: &mut Lowered, findings: &Findings) -> Vec<PriorityNotice> {
    let mut network = std::mem::take(&mut lowered.network);
    let temporary: HashMap<RoadId, _> = lowered.temporary.iter().map(|layout| (layout.id, layout)).collect();
    let (mut speed_signs, mut prohibitions, mut notices) = (Vec::new(), Vec::new(), Vec::new());
    for signal in gather(lowered, &network).iter().filter(|signal| !signal.body.sign.is_invalidated) {
        report_assumptions(signal, findings);
        let (Semantics { instructions, supplements }, id) = (&signal.semantics, signal.id);
        let (mut start, mut length, mut governed) = (Some(0.0), None, None);
        for supplement in supplements {
            match *supplement {
                Supplement::After(metres) => start = start.and(metres),
                Supplement::For(metres) => length = Some(metres),
                _ => {}
            }
        }
        for instruction in instructions {
            let is_limit = matches!(instruction, Instruction::Speed(..) | Instruction::Prohibition(_));
            if is_limit && supplements.contains(&Supplement::Conditional) {
                let message = format!(
                    "sign {} holds only at some times, in some weather or for some vehicles, and is not applied",
                    network[id].name
                );
                findings.note(network[id].details.span, rules::CONDITIONAL_SIGN, message);
                continue;
            }
            // A sign with an unreadable distance only announces the sign that stands there.
            let Some(start) = start else { continue };
            let who = signal.binds(match *instruction {
                Instruction::Control(_, who) | Instruction::Prohibition(who) => who,
                _ => Participants::VEHICLES.with(Participant::Rail),
            });
            let layers = signal.places.iter().flat_map(|&(layout, place)| {
                [layout].into_iter().chain(temporary.get(&layout.id).copied()).map(move |layout| (layout, place))
            });
            let mut places: Vec<_> = layers.flat_map(|(layout, place)| faced(&network, layout, place, who)).collect();
            if places.is_empty() && who.contains(Participant::Car) {
                places = without_lanes(&network, signal, instruction, findings);
            }
            governed.get_or_insert_with(Vec::new).extend(places.iter().map(|(directed_lane, _)| directed_lane.lane));
            let places: Vec<_> = places.into_iter().filter_map(|place| further(&network, place, start)).collect();
            let sign =
                |scope, order| move |(directed_lane, s)| SpeedSign { signal: id, directed_lane, s, who, scope, order };
            match *instruction {
                Instruction::Control(control_kind, _) => {
                    network.controls.controls.push(control(&network, id, control_kind, who, &places))
                }
                Instruction::Speed(scope, speed) => {
                    speed_signs.extend(places.iter().copied().map(sign(scope, SpeedOrder::Start(speed))));
                    let ends = places.iter().filter_map(|place| further(&network, *place, length?));
                    speed_signs.extend(ends.map(sign(scope, SpeedOrder::Expiry)));
                }
                Instruction::EndOfSpeed(scope) => {
                    speed_signs.extend(places.into_iter().map(sign(scope, SpeedOrder::End)))
                }
                Instruction::Prohibition(_) if who.contains(Participant::Car) && signal.is_for_side_way() => {
                    let message = format!(
                        "sign {} would close its road to cars far from either end, and is taken to be for a way beside it; expected a <validity> if it is not",
                        network[id].name
                    );
                    findings.warning(network[id].details.span, rules::ASSUMED, message);
                }
                Instruction::Prohibition(_) => prohibitions.push((id, who, places)),
                Instruction::Priority | Instruction::PriorityToTheRight => {
                    let precedence = if *instruction == Instruction::Priority {
                        Precedence::PriorityRoad
                    } else {
                        Precedence::ToTheRight
                    };
                    notices.extend(places.into_iter().map(|place| PriorityNotice {
                        precedence,
                        place,
                        source: RuleSource::Signal(id),
                    }));
                }
                Instruction::StopLine { .. } => {}
            }
        }
        if let Some(lanes) = governed {
            network[id].lanes = distinct(lanes);
        }
    }
    prohibitions.into_iter().for_each(|(id, who, places)| prohibit(&mut network, id, who, &places));
    network.post_speed_signs(&speed_signs);
    lowered.network = network;
    notices
}
