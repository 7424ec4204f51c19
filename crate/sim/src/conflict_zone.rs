//! Decides who goes first. A *conflict zone* is a run of hazards with nowhere to stand between them. A car takes one
//! reservation for all of it, and only when there is room beyond. Each car gives way only to earlier reservations, so
//! there is no deadlock.

use std::ops::Range;

use roadlens_network::ControlKind;

use crate::{
    Aspect,
    car::Car,
    lane_cache::Context,
    lights::Lights,
    limits::{ACCELERATION, BRAKING, FIRM_BRAKING, HARDEST_BRAKING, SPACING, STEP, braking_distance},
    occupancy::{Claim, Occupancy},
    path::{Cause, Hazard, Plan},
    walkways::Walkways,
};

/// Hazards that are closer than this are in one conflict zone.
const JOINED: f64 = 10.0;
const LONGEST: f64 = 140.0;
/// A line further into a conflict zone starts another, so that cars drive up to it.
const DEEPEST_LINE: f64 = 6.0;
/// Room is counted this far beyond a conflict zone.
const ROOM_COUNTED: f64 = 60.0;
/// After this many seconds a car edges in, and others must let it.
const PATIENCE: f64 = 12.0;
/// A car stands this many seconds at a stop sign.
const FULL_STOP: f64 = 1.0;
/// A car leaves this many seconds between itself and one that has priority.
const ACCEPTED_GAP: f64 = 1.5;
/// After this many seconds a car that finds no room looks for another way, and one that is held up lets others by.
const REPLAN_AFTER: f64 = 5.0;
/// After this many seconds a car that stands with a reservation queues for a new one.
const RENEW_AFTER: f64 = 15.0;
/// A car that has stood this long keeps pedestrians from starting across, and cars from queueing across its way.
const LONG_WAIT: f64 = 40.0;
/// A car that has stood this long goes without room beyond, which others would always take first.
const FORCE_ENTRY_AFTER: f64 = 60.0;
/// If no rule orders two cars, the one that turns this much more gives way.
const SHARPER: f64 = 0.6;

struct ConflictZone {
    hazards: Range<usize>,
    hold_point: f64,
    end: f64,
    /// This is the hold point of the next conflict zone.
    next: f64,
}

impl ConflictZone {
    fn next_of(car: &Car) -> Option<Self> {
        let hazards = &car.path.hazards;
        let first = hazards.iter().position(|hazard| hazard.reservation.is_none())?;
        let (hold_point, mut end) = (hazards[first].from, hazards[first].to);
        if hold_point > car.horizon() {
            return None;
        }
        for (index, Hazard { from, to, cause, .. }) in hazards.iter().enumerate().skip(first + 1) {
            let is_line = matches!(cause, Cause::StopPoint(ControlKind::Light | ControlKind::Stop, _));
            if *from > end + JOINED || *from > hold_point + if is_line { DEEPEST_LINE } else { LONGEST } {
                return Some(Self { hazards: first..index, hold_point, end: end.min(*from), next: *from });
            }
            end = end.max(*to);
        }
        Some(Self { hazards: first..hazards.len(), hold_point, end, next: f64::INFINITY })
    }
}

fn stop_points<'a>(
    hazards: impl IntoIterator<Item = &'a Hazard>,
    control_kind: ControlKind,
) -> impl Iterator<Item = (&'a Hazard, usize)> {
    hazards.into_iter().filter_map(move |hazard| match hazard.cause {
        Cause::StopPoint(own, control) if own == control_kind => Some((hazard, control)),
        _ => None,
    })
}

fn crossings(hazards: &[Hazard]) -> impl Iterator<Item = (usize, [f64; 2])> {
    hazards.iter().filter_map(|hazard| match hazard.cause {
        Cause::Crossing(crossing, part) => Some((crossing, part)),
        _ => None,
    })
}

/// Estimates the time for a car that accelerates to a speed that suits a junction.
fn seconds_to_cover(distance: f64, speed: f64) -> f64 {
    let distance = distance.max(0.0);
    let speeding_up = ((speed * speed + 1.5 * ACCELERATION * distance).sqrt() - speed) / (0.75 * ACCELERATION);
    speeding_up.max(distance / speed.max(8.0))
}

fn can_stop(car: &Car, before: f64, braking: f64) -> bool {
    car.distance + braking_distance(car.speed(), braking) <= before + 1e-6
}

/// Returns whether a car must soon brake unless it gets a reservation.
pub fn nears_hold_point(car: &Car) -> bool {
    car.path.hold_point() - car.distance <= braking_distance(car.speed(), BRAKING) + 0.5 * car.speed() + 3.0
}

fn give_back(car: &mut Car, from: f64) {
    car.path.hazards.iter_mut().filter(|hazard| hazard.from >= from).for_each(|hazard| hazard.reservation = None);
}

pub struct IntersectionManager<'a> {
    pub context: Context<'a>,
    pub occupancy: &'a mut Occupancy,
    pub lights: &'a mut Lights,
    pub walkways: &'a mut Walkways,
    pub reservations: &'a mut u64,
}

impl IntersectionManager<'_> {
    fn has_stop_aspect(&self, hazards: &[Hazard]) -> bool {
        stop_points(hazards, ControlKind::Light)
            .any(|(_, light)| self.lights.aspect(light).is_some_and(|now| now != Aspect::Green))
    }

    /// Returns whether a car that is ahead, or will merge in ahead, has yet to be let through. It would get the later
    /// reservation.
    fn is_queued(&self, car: &Car, &ConflictZone { hold_point, end, .. }: &ConflictZone) -> bool {
        let mut ahead = self.occupancy.ahead(car.id, &car.path, [car.distance, end]);
        ahead.any(|(at, other)| at + other.reach <= end + 1e-6)
            || self.occupancy.has_merging_hold_point(car, [hold_point + 1e-3, end])
    }

    /// Returns whether any car that this one gives way to is moving on.
    fn is_turn_coming(&self, car: &Car) -> bool {
        car.path.hazards.iter().any(|hazard| {
            let mut competitors = self.occupancy.competitors(car.id, hazard);
            competitors.any(|competitor| {
                competitor.reservation.is_some()
                    && competitor.reservation < hazard.reservation
                    && competitor.standing < REPLAN_AFTER
            })
        })
    }

    /// Takes back the reservations of a car that can still stop for a light that has changed, or is held up.
    pub fn reconsider(&self, car: &mut Car) {
        if car.standing > REPLAN_AFTER {
            let leader = self.occupancy.ahead(car.id, &car.path, [car.distance, car.distance + 2.0 * SPACING]).next();
            if let Some((at, _)) =
                leader.filter(|(at, leader)| at + leader.reach < car.path.hold_point().min(at + JOINED))
            {
                give_back(car, at);
            }
        }
        // Reservations can cross, as where a light has taken some back, and then each car would wait for the other.
        if car.standing % RENEW_AFTER > RENEW_AFTER - STEP && !self.is_turn_coming(car) {
            give_back(car, car.distance - 1e-6);
        }
        let firm_stop = car.distance + braking_distance(car.speed(), FIRM_BRAKING);
        let changed = car.path.reserved().find(|(_, hazard)| {
            let Cause::StopPoint(_, control) = hazard.cause else { return false };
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
    fn reserve(&mut self, car: &Car, hazard: &Hazard, hold_point: f64) {
        self.occupancy.claim(car, hazard, hold_point, false);
        if let Cause::Crossing(crossing, _) = hazard.cause {
            self.walkways.crossings[crossing].is_barred = true;
        }
    }

    /// Tells lights, pedestrians and other cars what a car has and wants.
    pub fn announce(&mut self, car: &Car) {
        let (hazards, hold_point, near) =
            (&car.path.hazards, car.path.hold_point(), car.distance + 20.0 + 3.0 * car.speed());
        for (_, hazard) in car.path.reserved() {
            self.reserve(car, hazard, hold_point);
        }
        for (_, light) in stop_points(car.path.hazards_before(near), ControlKind::Light) {
            self.lights.want(self.context, light);
        }
        let Some(conflict_zone) = ConflictZone::next_of(car) else { return };
        let wanted = &hazards[conflict_zone.hazards];
        let (has_stop_aspect, has_light) =
            (self.has_stop_aspect(wanted), stop_points(wanted, ControlKind::Light).next().is_some());
        if (has_light && !has_stop_aspect) || car.standing > LONG_WAIT || car.waited > PATIENCE {
            crossings(wanted).for_each(|(crossing, _)| self.walkways.crossings[crossing].is_wanted = true);
        }
        if (!has_stop_aspect && car.waited < PATIENCE) || car.standing > LONG_WAIT {
            let is_minor = self.is_minor(wanted);
            wanted.iter().for_each(|hazard| self.occupancy.claim(car, hazard, hold_point, is_minor));
        }
    }

    /// Where there is a light, the signs beside it do not count.
    fn is_minor(&self, hazards: &[Hazard]) -> bool {
        let has = |control_kind| stop_points(hazards, control_kind).next().is_some();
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

    fn has_priority(&self, hazard: &Hazard, is_minor: bool, competitor: &Claim) -> bool {
        let (signage, own, theirs) = (&self.context.lane_cache.signage, hazard.directed_lane, competitor.directed_lane);
        match (signage.gives_way(theirs.lane, own.lane), signage.gives_way(own.lane, theirs.lane)) {
            (first, second) if first != second => first,
            _ if is_minor != competitor.is_minor => competitor.is_minor,
            _ => self.context.centreline(own).turn().abs() < self.context.centreline(theirs).turn().abs() + SHARPER,
        }
    }

    /// Returns whether a car would have to wait inside for one with a reservation, or would make one with priority
    /// brake.
    fn is_crossed(&self, car: &Car, hazards: &[Hazard]) -> bool {
        let is_minor = self.is_minor(hazards);
        hazards.iter().any(|hazard| {
            let is_fork =
                matches!(hazard.cause, Cause::Conflict(at) if self.context.conflicts(hazard.directed_lane)[at.index].is_fork);
            let [arrives, leaves] = [hazard.from, hazard.to].map(|at| seconds_to_cover(at - car.distance, car.speed()));
            self.occupancy.competitors(car.id, hazard).filter(|_| !is_fork).any(|competitor| {
                let [comes, goes] = competitor.span.map(|at| seconds_to_cover(at - competitor.at, competitor.speed));
                let is_same_way = self
                    .occupancy
                    .ahead(car.id, &car.path, [car.distance, hazard.to])
                    .any(|(_, ahead)| ahead.car == competitor.car);
                match competitor.reservation {
                    _ if is_same_way => false,
                    Some(_) => goes > arrives + ACCEPTED_GAP,
                    None => {
                        competitor.speed > 0.5
                            && comes < leaves + ACCEPTED_GAP
                            && !self.has_priority(hazard, is_minor, competitor)
                    }
                }
            })
        })
    }

    /// Returns whether a car with no room before its next hold point might block one that has waited longer.
    fn would_block(&self, car: &Car, conflict_zone: &ConflictZone) -> bool {
        let hazards = &car.path.hazards[conflict_zone.hazards.clone()];
        let mut competitors = hazards.iter().flat_map(|hazard| self.occupancy.competitors(car.id, hazard));
        conflict_zone.next <= conflict_zone.end
            && competitors
                .any(|competitor| competitor.reservation.is_none() && competitor.standing > car.standing.max(LONG_WAIT))
    }

    /// Gives a reservation to a car that nears its hold point, if it may go.
    pub fn admit(&mut self, car: &mut Car) {
        let Some(conflict_zone) = ConflictZone::next_of(car) else { return };
        let (room, hazards) =
            (conflict_zone.hold_point - car.distance, &car.path.hazards[conflict_zone.hazards.clone()]);
        if self.has_stop_aspect(hazards) || self.is_queued(car, &conflict_zone) {
            return;
        }
        car.waited += if car.standing > 0.0 { STEP } else { 0.0 };
        let (has_light, is_patient) =
            (stop_points(hazards, ControlKind::Light).next().is_some(), car.waited < PATIENCE);
        let must_stop = !has_light && stop_points(hazards, ControlKind::Stop).next().is_some();
        let is_walked = |(crossing, part)| self.walkways.is_walked(crossing, part, !has_light && is_patient);
        if (must_stop && (car.standing < FULL_STOP || room > 0.1)) || crossings(hazards).any(is_walked) {
            return;
        }
        if car.standing < FORCE_ENTRY_AFTER && !self.has_room(car, &conflict_zone) {
            if car.waited % REPLAN_AFTER > REPLAN_AFTER - STEP && !matches!(car.path.plan, Plan::Route(_)) {
                car.path.cut(car.distance + 2.0);
            }
            return;
        }
        // A car that waits for its next reservation inside a conflict must not have to give way to this one.
        let is_occupied = hazards.iter().any(|hazard| {
            let mut competitors = self.occupancy.competitors(car.id, hazard);
            competitors.any(|competitor| competitor.reservation.is_some() && competitor.will_wait_inside)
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
