//! Puts what signals order on the lanes that they face.

use std::collections::HashMap;

use roadlens_geometry::sort_by_number;
use roadlens_network::{
    Control, ControlledLane, Course, Duty, End, Item, Network, Participant, Participants, RoadId, RuleSource, SignCode,
    SignKind, SignalId, SpeedOrder, SpeedSign,
};
use roadlens_source::Findings;

use super::{
    junctions::{Notice, Precedence},
    meaning::PostedSpeed,
};
use crate::{
    lower::{Layout, Lowered},
    model::{Order, Semantics, Signal, SignalBody, Supplement},
    rules,
};

/// Signs that stand this close in s and t are on one pole.
const SAME_POLE: f64 = 0.3;
const MAX_SIGNS_ON_POLE: usize = 16;
/// A road is closed where traffic can still turn away, which is this near to one of its ends.
const NEAR_END: f64 = 30.0;
/// A distance on a plate is followed over so many lanes at most.
const MAX_LANES_WALKED: usize = 200;

/// A signal, with all that it and its plates say.
struct Posted<'a> {
    id: SignalId,
    body: &'a SignalBody,
    semantics: Semantics,
    /// Where it takes effect: at itself, and at each reference to it.
    places: Vec<(&'a Layout<'a>, &'a Signal)>,
}

impl Posted<'_> {
    fn is_plate(&self) -> bool {
        self.semantics.orders.is_empty() && !self.semantics.supplements.is_empty()
    }

    /// Surveyors give every sign to the nearest road, although one that closes a track beside it is not meant for it.
    fn is_for_side_way(&self) -> bool {
        let (layout, signal) = self.places[0];
        let is_far = signal.s.min(layout.road.length - signal.s) > NEAR_END;
        is_far && !signal.has_validity() && self.body.sign.semantics.is_none()
    }

    /// Those of some participants whom its plates leave it to bind.
    fn binds(&self, who: Participants) -> Participants {
        let only = self.semantics.supplements.iter().filter_map(|each| match each {
            Supplement::Only(only) => Some(*only),
            _ => None,
        });
        let who = only.reduce(|all, more| all | more).map_or(who, |only| who & only);
        self.semantics.supplements.iter().fold(who, |who, each| match each {
            Supplement::Except(exempt) => who - *exempt,
            _ => who,
        })
    }
}

/// In the order in which the network has them.
fn gather<'a>(lowered: &'a Lowered<'a>, network: &Network) -> Vec<Posted<'a>> {
    let signals = || lowered.layouts.iter().flat_map(|layout| layout.road.signals.iter().map(move |it| (layout, it)));
    let bodies = signals().filter_map(|(layout, signal)| Some((layout, signal, signal.body.as_deref()?)));
    let post = |((layout, signal, body), id): ((_, _, &'a SignalBody), _)| {
        let mut semantics = Semantics::default();
        let signs = [&body.sign].into_iter().chain(body.on_board.iter().take(MAX_SIGNS_ON_POLE).map(|(sign, _)| sign));
        for own in signs.filter(|sign| !(sign.is_invalidated || body.sign.is_invalidated)) {
            let Semantics { orders, supplements } = own.meaning(&lowered.map.regulations);
            semantics.orders.extend(orders);
            semantics.supplements.extend(supplements);
        }
        Posted { id, body, semantics, places: vec![(layout, signal)] }
    };
    let mut posted: Vec<_> = bodies.zip(network.signal_ids()).map(post).collect();
    let by_id: HashMap<_, _> = posted.iter().enumerate().rev().map(|(index, it)| (&it.places[0].1.id, index)).collect();
    for (layout, reference) in signals().filter(|(_, signal)| signal.body.is_none()) {
        if let Some(index) = by_id.get(&reference.id) {
            posted[*index].places.push((layout, reference));
        }
    }
    attach_plates(&mut posted, &by_id);
    posted
}

/// A plate belongs to the signs that it has a dependency with, either way round, or else to the one above it.
fn attach_plates(posted: &mut [Posted], by_id: &HashMap<&String, usize>) {
    let (mut pairs, mut is_named) = (Vec::new(), vec![false; posted.len()]);
    for (index, signal) in posted.iter().enumerate() {
        for &other in signal.body.dependencies.iter().filter_map(|id| by_id.get(id)) {
            let [plate, sign] = if signal.is_plate() { [index, other] } else { [other, index] };
            is_named[plate] = true;
            pairs.extend(posted[plate].is_plate().then_some([plate, sign]));
        }
    }
    let mut order: Vec<_> = (0..posted.len()).collect();
    sort_by_number(&mut order, |index| posted[*index].places[0].1.s);
    order.sort_by_key(|index| posted[*index].places[0].0.id);
    for (rank, &plate) in order.iter().enumerate().filter(|(_, it)| posted[**it].is_plate() && !is_named[**it]) {
        let (own, (road, place)) = (posted[plate].body, posted[plate].places[0]);
        let is_above = |sign: &&usize| {
            let (other, (other_road, other_place)) = (posted[**sign].body, posted[**sign].places[0]);
            (other_road.id, other_place.governs_from) == (road.id, place.governs_from)
                && (other_place.s - place.s).abs().max((other.t - own.t).abs()) < SAME_POLE
                && other.z_offset >= own.z_offset
                && !posted[**sign].is_plate()
        };
        let near = &order[rank.saturating_sub(MAX_SIGNS_ON_POLE)..order.len().min(rank + MAX_SIGNS_ON_POLE)];
        let height = |sign: &&usize| posted[**sign].body.z_offset;
        let lowest = near.iter().filter(is_above).min_by(|a, b| height(a).total_cmp(&height(b)));
        pairs.extend(lowest.map(|sign| [plate, *sign]));
    }
    pairs.retain(|[_, sign]| !posted[*sign].is_plate());
    for [plate, sign] in pairs {
        let room = Semantics::MAX.saturating_sub(posted[sign].semantics.supplements.len());
        let supplements: Vec<_> = posted[plate].semantics.supplements.iter().take(room).copied().collect();
        posted[sign].semantics.supplements.extend(supplements);
    }
}

/// The directed lanes whose traffic a signal or a reference faces, among those of one layer that are open to `who`.
fn faced(network: &Network, layout: &Layout, signal: &Signal, who: Participants) -> Vec<(Course, f64)> {
    let validity = if layout.road.is_temporary { &signal.temporary_validity } else { &signal.validity };
    let s = signal.s.clamp(0.0, layout.road.length);
    // On the border of two sections, it stands at the start of the one that its traffic drives into.
    let courses = End::BOTH.into_iter().flat_map(|entry| {
        let inside = if entry == End::End && s > 0.0 { s.next_down() } else { s };
        let all = || layout.lanes_across(inside).into_iter().map(|(lane, _)| lane).collect();
        let lanes: Vec<_> = if signal.has_validity() { layout.valid_lanes(inside, validity) } else { all() };
        lanes.into_iter().map(move |lane| Course { lane, entry })
    });
    let is_open = |course: &Course| {
        let lane = &network[course.lane];
        let users = lane.access(s).value & who;
        if course.entry == lane.entry { !users.is_empty() } else { users.intersects(lane.rules.two_way.value) }
    };
    let mut courses: Vec<_> = courses.filter(is_open).collect();
    let is_faced = |course: &Course| signal.governs_from.is_none_or(|end| end == course.entry);
    // Where it faces none of the lanes that its validity names, its orientation is what is wrong.
    if !signal.has_validity() || courses.iter().any(is_faced) {
        courses.retain(is_faced);
    }
    courses.into_iter().map(|course| (course, s)).collect()
}

/// The place so many metres further on, as long as the way does not fork.
fn further(network: &Network, (mut course, mut s): (Course, f64), mut metres: f64) -> Option<(Course, f64)> {
    for _ in 0..MAX_LANES_WALKED {
        let exit = network.s_at(course.exit());
        if metres <= (exit - s).abs() {
            return Some((course, s + metres.copysign(exit - s)));
        }
        metres -= (exit - s).abs();
        let turn = |next: &Course| {
            let [from, to] =
                [next.entrance(), next.exit()].map(|end| network.measure(end.lane, network.s_at(end), 0.5));
            (to.centre_heading - from.centre_heading).cos()
        };
        course = network.successors(course).max_by(|a, b| turn(a).total_cmp(&turn(b)))?;
        s = network.s_at(course.entrance());
    }
    None
}

fn control(network: &Network, signal: SignalId, duty: Duty, who: Participants, places: &[(Course, f64)]) -> Control {
    let is_own = |member: &Item| matches!(member, Item::Fixture(id) if network[*id].namespace != "object");
    let members = network[signal].details.members.iter().map(|(_, member)| member).filter(|member| is_own(member));
    let fixtures = members.filter_map(|member| if let Item::Fixture(id) = member { Some(*id) } else { None });
    let controlled = |&(Course { lane, entry }, s): &_| ControlledLane { lane, s: Some(s), entry: Some(entry) };
    let lanes = places.iter().map(controlled).collect();
    Control { signal, duty, who, lanes, lines: Vec::new(), fixtures: fixtures.collect() }
}

/// From a place to the end of its lane. On a two-way lane it bars only those whom it faces.
fn prohibit(network: &mut Network, signal: SignalId, who: Participants, places: &[(Course, f64)]) {
    for &(course, s) in places {
        let (exit, source) = (network.s_at(course.exit()), RuleSource::Signal(signal));
        let lane = &mut network[course.lane];
        if lane.is_two_way() && !places.contains(&(course.reversed(), s)) {
            lane.entry = course.entry.opposite();
            (lane.rules.two_way.value, lane.rules.two_way.source) = (lane.rules.two_way.value - who, source);
        } else if s == exit {
            let next: Vec<_> = network.successors(course).collect();
            next.into_iter().for_each(|next| network[next.lane].prohibit(who, [f64::MIN, f64::MAX], source));
        } else {
            lane.prohibit(who, [s.min(exit), s.max(exit)], source);
        }
    }
}

fn report_doubts(signal: &Posted, findings: &Findings) {
    let (sign, Signal { id, span, .. }) = (&signal.body.sign, signal.places[0].1);
    let is_speed = |code: &SignCode| matches!(code.kind, SignKind::Speed(_));
    let Some(code) = sign.known_code().filter(is_speed).filter(|_| sign.semantics.is_none()) else { return };
    match sign.posted_speed(code) {
        None if !sign.is_dynamic => {
            findings.warning(*span, rules::MISSING, format!("speed sign {id} has no value, and sets no limit"))
        }
        Some(PostedSpeed { number, unit, doubt: Some(doubt) }) => {
            let message = format!("speed sign {id} is read as {:.0} km/h, since {doubt}", number * unit * 3.6);
            findings.warning(*span, rules::ASSUMED, message);
        }
        _ => {}
    }
}

/// Gives what signs say of the junctions ahead.
pub fn resolve(lowered: &mut Lowered, findings: &Findings) -> Vec<Notice> {
    let mut network = std::mem::take(&mut lowered.network);
    let temporary: HashMap<RoadId, _> = lowered.temporary.iter().map(|layout| (layout.id, layout)).collect();
    let (mut speed_signs, mut prohibitions, mut notices) = (Vec::new(), Vec::new(), Vec::new());
    for signal in gather(lowered, &network).iter().filter(|signal| !signal.body.sign.is_invalidated) {
        report_doubts(signal, findings);
        let (Semantics { orders, supplements }, id) = (&signal.semantics, signal.id);
        let (mut start, mut length) = (Some(0.0), None);
        for supplement in supplements {
            match *supplement {
                Supplement::After(metres) => start = start.and(metres),
                Supplement::For(metres) => length = Some(metres),
                _ => {}
            }
        }
        for order in orders {
            let is_limit = matches!(order, Order::Speed(..) | Order::Prohibition(_));
            if is_limit && supplements.contains(&Supplement::Conditional) {
                let message = format!(
                    "sign {} holds only at some times, in some weather or for some vehicles, and is not applied",
                    network[id].name
                );
                findings.note(network[id].details.span, rules::CONDITIONAL_SIGN, message);
                continue;
            }
            // One with a distance that we cannot read only announces the sign that stands there.
            let Some(start) = start else { continue };
            let who = signal.binds(match *order {
                Order::Control(_, who) | Order::Prohibition(who) => who,
                _ => Participants::VEHICLES.with(Participant::Rail),
            });
            let layers = signal.places.iter().flat_map(|&(layout, place)| {
                [layout].into_iter().chain(temporary.get(&layout.id).copied()).map(move |layout| (layout, place))
            });
            let places = layers.flat_map(|(layout, place)| faced(&network, layout, place, who));
            let places: Vec<_> = places.filter_map(|place| further(&network, place, start)).collect();
            let sign = |scope, order| move |(course, s)| SpeedSign { signal: id, course, s, who, scope, order };
            match *order {
                Order::Control(duty, _) => network.controls.controls.push(control(&network, id, duty, who, &places)),
                Order::Speed(scope, speed) => {
                    speed_signs.extend(places.iter().copied().map(sign(scope, SpeedOrder::Start(speed))));
                    let ends = places.iter().filter_map(|place| further(&network, *place, length?));
                    speed_signs.extend(ends.map(sign(scope, SpeedOrder::Expiry)));
                }
                Order::EndOfSpeed(scope) => speed_signs.extend(places.into_iter().map(sign(scope, SpeedOrder::End))),
                Order::Prohibition(_) if who.contains(Participant::Car) && signal.is_for_side_way() => {
                    let message = format!(
                        "sign {} would close its road to cars far from either end, and is taken to be for a way beside it; expected a <validity> if it is not",
                        network[id].name
                    );
                    findings.warning(network[id].details.span, rules::ASSUMED, message);
                }
                Order::Prohibition(_) => prohibitions.push((id, who, places)),
                Order::Priority | Order::PriorityToTheRight => {
                    let precedence =
                        if *order == Order::Priority { Precedence::PriorityRoad } else { Precedence::ToTheRight };
                    notices.extend(places.into_iter().map(|place| Notice {
                        precedence,
                        place,
                        source: RuleSource::Signal(id),
                    }));
                }
                Order::StopLine { .. } => {}
            }
        }
    }
    prohibitions.into_iter().for_each(|(id, who, places)| prohibit(&mut network, id, who, &places));
    network.post_speed_signs(&speed_signs);
    lowered.network = network;
    notices
}
