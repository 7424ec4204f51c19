//! Who goes first. A *conflict zone* is a run of hazards with nowhere to stand between them. A car takes one reservation for all of
//! it, and only when there is room beyond. Each gives way to earlier reservations alone, so none waits in a circle.

use std::ops::Range;

use roadlens_network::ControlKind;

use crate::{
    Aspect,
    car::Car,
    lights::Lights,
    limits::{ACCELERATION, BRAKING, FIRM_BRAKING, HARDEST_BRAKING, SPACING, STEP, braking_distance},
    occupancy::{Claim, Occupancy},
    path::{Cause, Hazard, Plan},
    streets::Town,
    walkways::Walkways,
};

/// Hazards that are closer are in one conflict zone.
const JOINED: f64 = 10.0;
const LONGEST: f64 = 140.0;
/// A line further into a conflict zone starts another, so that cars drive up to it.
const DEEPEST_LINE: f64 = 6.0;
/// How far beyond a conflict zone its room is counted.
const ROOM_COUNTED: f64 = 60.0;
/// Seconds after which a car edges in, and others must let it.
const PATIENCE: f64 = 12.0;
/// Seconds at a stop sign.
const FULL_STOP: f64 = 1.0;
/// Seconds that a car leaves between itself and one that has priority.
const ACCEPTED_GAP: f64 = 1.5;
/// Seconds after which a car that finds no room looks for another way, and one that is held up lets others by.
const SECOND_THOUGHTS: f64 = 5.0;
/// Seconds after which a car that stands with a reservation queues for a new one.
const RETHINK: f64 = 15.0;
/// A car that has stood so long keeps pedestrians from starting across, and cars from queueing across its way.
const LONG_WAIT: f64 = 40.0;
/// One that has stood so long goes without room beyond, which others would for ever take first.
const DESPERATE: f64 = 60.0;
/// Of two cars that no rule orders, one that turns this much more gives way.
const SHARPER: f64 = 0.6;

struct ConflictZone {
    hazards: Range<usize>,
    gate: f64,
    end: f64,
    /// The gate of the next one.
    next: f64,
}

impl ConflictZone {
    fn next_of(car: &Car) -> Option<Self> {
        let hazards = &car.path.hazards;
        let first = hazards.iter().position(|hazard| hazard.reservation.is_none())?;
        let (gate, mut end) = (hazards[first].from, hazards[first].to);
        if gate > car.horizon() {
            return None;
        }
        for (index, Hazard { from, to, cause, .. }) in hazards.iter().enumerate().skip(first + 1) {
            let is_line = matches!(cause, Cause::Halt(ControlKind::Light | ControlKind::Stop, _));
            if *from > end + JOINED || *from > gate + if is_line { DEEPEST_LINE } else { LONGEST } {
                return Some(Self { hazards: first..index, gate, end: end.min(*from), next: *from });
            }
            end = end.max(*to);
        }
        Some(Self { hazards: first..hazards.len(), gate, end, next: f64::INFINITY })
    }
}

fn halts<'a>(
    hazards: impl IntoIterator<Item = &'a Hazard>,
    control_kind: ControlKind,
) -> impl Iterator<Item = (&'a Hazard, usize)> {
    hazards.into_iter().filter_map(move |hazard| match hazard.cause {
        Cause::Halt(own, control) if own == control_kind => Some((hazard, control)),
        _ => None,
    })
}

fn crossings(hazards: &[Hazard]) -> impl Iterator<Item = (usize, [f64; 2])> {
    hazards.iter().filter_map(|hazard| match hazard.cause {
        Cause::Crossing(crossing, part) => Some((crossing, part)),
        _ => None,
    })
}

/// Roughly, for one who speeds up to a pace that suits a junction.
fn seconds_to_cover(distance: f64, speed: f64) -> f64 {
    let distance = distance.max(0.0);
    let speeding_up = ((speed * speed + 1.5 * ACCELERATION * distance).sqrt() - speed) / (0.75 * ACCELERATION);
    speeding_up.max(distance / speed.max(8.0))
}

fn can_stop(car: &Car, before: f64, braking: f64) -> bool {
    car.distance + braking_distance(car.speed(), braking) <= before + 1e-6
}

/// Whether it must soon brake, unless it gets a reservation.
pub fn nears_gate(car: &Car) -> bool {
    car.path.gate() - car.distance <= braking_distance(car.speed(), BRAKING) + 0.5 * car.speed() + 3.0
}

fn give_back(car: &mut Car, from: f64) {
    car.path.hazards.iter_mut().filter(|hazard| hazard.from >= from).for_each(|hazard| hazard.reservation = None);
}

pub struct IntersectionManager<'a> {
    pub town: Town<'a>,
    pub occupancy: &'a mut Occupancy,
    pub lights: &'a mut Lights,
    pub walkways: &'a mut Walkways,
    pub reservations: &'a mut u64,
}

impl IntersectionManager<'_> {
    fn is_shut(&self, hazards: &[Hazard]) -> bool {
        halts(hazards, ControlKind::Light)
            .any(|(_, light)| self.lights.aspect(light).is_some_and(|now| now != Aspect::Green))
    }

    /// Whether a car that is ahead, or will merge in ahead, has yet to be let through. It would get the later reservation.
    fn is_queued(&self, car: &Car, &ConflictZone { gate, end, .. }: &ConflictZone) -> bool {
        let mut ahead = self.occupancy.ahead(car.id, &car.path, [car.distance, end]);
        ahead.any(|(at, other)| at + other.reach <= end + 1e-6)
            || self.occupancy.has_merging_gate(car, [gate + 1e-3, end])
    }

    /// Whether any car that it gives way to is getting on.
    fn is_turn_coming(&self, car: &Car) -> bool {
        car.path.hazards.iter().any(|hazard| {
            let mut rivals = self.occupancy.rivals(car.id, hazard);
            rivals.any(|rival| {
                rival.reservation.is_some()
                    && rival.reservation < hazard.reservation
                    && rival.standing < SECOND_THOUGHTS
            })
        })
    }

    /// Takes back the reservations of a car that can still stop for a light that has changed, or is held up.
    pub fn reconsider(&self, car: &mut Car) {
        if car.standing > SECOND_THOUGHTS {
            let leader = self.occupancy.ahead(car.id, &car.path, [car.distance, car.distance + 2.0 * SPACING]).next();
            if let Some((at, _)) = leader.filter(|(at, leader)| at + leader.reach < car.path.gate().min(at + JOINED)) {
                give_back(car, at);
            }
        }
        // Reservations can cross, as where a light has taken some back, and then each car would wait for the other.
        if car.standing % RETHINK > RETHINK - STEP && !self.is_turn_coming(car) {
            give_back(car, car.distance - 1e-6);
        }
        let firm_stop = car.distance + braking_distance(car.speed(), FIRM_BRAKING);
        let changed = car.path.reserved().find(|(_, hazard)| {
            let Cause::Halt(_, control) = hazard.cause else { return false };
            match self.lights.aspect(control) {
                Some(Aspect::Amber) => can_stop(car, hazard.to - 0.2, FIRM_BRAKING),
                Some(Aspect::Red) => can_stop(car, hazard.to - 0.2, HARDEST_BRAKING),
                _ => false,
            }
        });
        if let Some((index, _)) = changed {
            let light = &mut car.path.hazards[index];
            light.from = light.from.max(firm_stop.min(light.to - 0.2));
            let from = light.from.min(firm_stop);
            car.path.hazards.sort_by(|a, b| a.from.total_cmp(&b.from));
            give_back(car, from);
        }
    }

    /// Keeps others out of a hazard for which a car has a reservation.
    fn reserve(&mut self, car: &Car, hazard: &Hazard, gate: f64) {
        self.occupancy.claim(car, hazard, gate, false);
        if let Cause::Crossing(crossing, _) = hazard.cause {
            self.walkways.crossings[crossing].is_barred = true;
        }
    }

    /// Tells lights, pedestrians and other cars what a car has and wants.
    pub fn announce(&mut self, car: &Car) {
        let (hazards, gate, near) = (&car.path.hazards, car.path.gate(), car.distance + 20.0 + 3.0 * car.speed());
        for (_, hazard) in car.path.reserved() {
            self.reserve(car, hazard, gate);
        }
        for (_, light) in halts(car.path.hazards_before(near), ControlKind::Light) {
            self.lights.want(self.town, light);
        }
        let Some(conflict_zone) = ConflictZone::next_of(car) else { return };
        let wanted = &hazards[conflict_zone.hazards];
        let (is_shut, has_light) = (self.is_shut(wanted), halts(wanted, ControlKind::Light).next().is_some());
        if (has_light && !is_shut) || car.standing > LONG_WAIT || car.waited > PATIENCE {
            crossings(wanted).for_each(|(crossing, _)| self.walkways.crossings[crossing].is_wanted = true);
        }
        if (!is_shut && car.waited < PATIENCE) || car.standing > LONG_WAIT {
            let is_minor = self.is_minor(wanted);
            wanted.iter().for_each(|hazard| self.occupancy.claim(car, hazard, gate, is_minor));
        }
    }

    /// Where there is a light, the signs beside it do not count.
    fn is_minor(&self, hazards: &[Hazard]) -> bool {
        let has = |control_kind| halts(hazards, control_kind).next().is_some();
        !has(ControlKind::Light) && (has(ControlKind::Stop) || has(ControlKind::GiveWay))
    }

    fn has_room(&self, car: &Car, &ConflictZone { end, next, .. }: &ConflictZone) -> bool {
        let counted = next.min(end + ROOM_COUNTED);
        let ahead = self.occupancy.ahead(car.id, &car.path, [car.distance, counted]);
        let (mut staying, mut first_stop) = (0.0, counted);
        for (at, other) in ahead {
            // A car that stands does not count as leaving, whatever it may do.
            let stop = if other.speed < 1.0 && at > end { at } else { at + other.reach };
            if stop <= counted + 1e-6 {
                staying += SPACING;
                first_stop = first_stop.min(stop - staying);
            }
        }
        let exit = car.path.leg_at(end);
        let merging =
            self.occupancy.behind(car.id, exit.directed_lane, 0.0).filter(|other| other.has_reservation).count();
        let on_own_way = self.occupancy.ahead(car.id, &car.path, [car.distance, exit.start]).count();
        let from_elsewhere = merging.saturating_sub(on_own_way) as f64 * SPACING;
        first_stop.min(counted - staying) - from_elsewhere >= end.min(counted) - 1e-6
    }

    fn has_priority(&self, hazard: &Hazard, is_minor: bool, rival: &Claim) -> bool {
        let (signage, own, theirs) = (&self.town.streets.signage, hazard.directed_lane, rival.directed_lane);
        match (signage.gives_way(theirs.lane, own.lane), signage.gives_way(own.lane, theirs.lane)) {
            (first, second) if first != second => first,
            _ if is_minor != rival.is_minor => rival.is_minor,
            _ => self.town.centreline(own).turn().abs() < self.town.centreline(theirs).turn().abs() + SHARPER,
        }
    }

    /// Whether it would have to wait inside for a car that has a reservation, or would make one with priority brake.
    fn is_crossed(&self, car: &Car, hazards: &[Hazard]) -> bool {
        let is_minor = self.is_minor(hazards);
        hazards.iter().any(|hazard| {
            let is_fork =
                matches!(hazard.cause, Cause::Conflict(at) if self.town.conflicts(hazard.directed_lane)[at.index].is_fork);
            let [arrives, leaves] = [hazard.from, hazard.to].map(|at| seconds_to_cover(at - car.distance, car.speed()));
            self.occupancy.rivals(car.id, hazard).filter(|_| !is_fork).any(|rival| {
                let [comes, goes] = rival.span.map(|at| seconds_to_cover(at - rival.at, rival.speed));
                let is_same_way = self
                    .occupancy
                    .ahead(car.id, &car.path, [car.distance, hazard.to])
                    .any(|(_, ahead)| ahead.car == rival.car);
                match rival.reservation {
                    _ if is_same_way => false,
                    Some(_) => goes > arrives + ACCEPTED_GAP,
                    None => {
                        rival.speed > 0.5
                            && comes < leaves + ACCEPTED_GAP
                            && !self.has_priority(hazard, is_minor, rival)
                    }
                }
            })
        })
    }

    /// Whether, with no room before its next gate, it might come to stand in the way of a car that has waited longer.
    fn would_block(&self, car: &Car, conflict_zone: &ConflictZone) -> bool {
        let hazards = &car.path.hazards[conflict_zone.hazards.clone()];
        let mut rivals = hazards.iter().flat_map(|hazard| self.occupancy.rivals(car.id, hazard));
        conflict_zone.next <= conflict_zone.end
            && rivals.any(|rival| rival.reservation.is_none() && rival.standing > car.standing.max(LONG_WAIT))
    }

    /// Gives a car that nears its gate a reservation, if it may go.
    pub fn admit(&mut self, car: &mut Car) {
        let Some(conflict_zone) = ConflictZone::next_of(car) else { return };
        let (room, hazards) = (conflict_zone.gate - car.distance, &car.path.hazards[conflict_zone.hazards.clone()]);
        if self.is_shut(hazards) || self.is_queued(car, &conflict_zone) {
            return;
        }
        car.waited += if car.standing > 0.0 { STEP } else { 0.0 };
        let (has_light, is_patient) = (halts(hazards, ControlKind::Light).next().is_some(), car.waited < PATIENCE);
        let must_stop = !has_light && halts(hazards, ControlKind::Stop).next().is_some();
        let is_walked = |(crossing, part)| self.walkways.is_walked(crossing, part, !has_light && is_patient);
        if (must_stop && (car.standing < FULL_STOP || room > 0.1)) || crossings(hazards).any(is_walked) {
            return;
        }
        if car.standing < DESPERATE && !self.has_room(car, &conflict_zone) {
            if car.waited % SECOND_THOUGHTS > SECOND_THOUGHTS - STEP && !matches!(car.path.plan, Plan::Route(_)) {
                car.path.cut(car.distance + 2.0);
            }
            return;
        }
        // A car that waits for its next reservation inside a conflict must not have to give way to this one.
        let is_occupied = hazards.iter().any(|hazard| {
            let mut rivals = self.occupancy.rivals(car.id, hazard);
            rivals.any(|rival| rival.reservation.is_some() && rival.will_wait_inside)
        });
        let is_outside = car.path.hazards[0].from >= car.distance;
        if (is_outside && (is_occupied || self.would_block(car, &conflict_zone)))
            || (is_patient && self.is_crossed(car, hazards))
        {
            return;
        }
        *self.reservations += 1;
        car.waited = 0.0;
        car.path.give_reservation(conflict_zone.hazards.clone(), *self.reservations);
        for hazard in &car.path.hazards[conflict_zone.hazards] {
            self.reserve(car, hazard, conflict_zone.next);
        }
    }
}
