//! The cars that are on each directed lane or bound for it, as they see one another during a step.

mod tables;

use roadlens_network::DirectedLane;

use self::tables::{Claims, Lists};
use crate::{
    car::Car,
    limits::SPACING,
    path::{Cause, ConflictSummary, Hazard, Path},
};

#[derive(Clone, Copy, Debug)]
pub struct Occupant {
    pub car: u32,
    /// This is the distance along the directed lane. It is negative while the car is on its way there.
    pub at: f64,
    pub speed: f64,
    /// The car may go this much further without another reservation.
    pub reach: f64,
    pub has_reservation: bool,
}

/// A car that has, or wants, a reservation for a conflict between its directed lane and another.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub car: u32,
    pub directed_lane: DirectedLane,
    pub against: DirectedLane,
    /// This and `span` are distances along the car's own directed lane.
    pub at: f64,
    pub span: [f64; 2],
    pub speed: f64,
    /// The car has stood for this many seconds.
    pub standing: f64,
    pub reservation: Option<u64>,
    /// This says whether the car comes from a stop or give-way sign.
    pub is_minor: bool,
    /// This says whether the car's hold point lies in the conflict.
    pub will_wait_inside: bool,
}

#[derive(Clone)]
pub struct Occupancy {
    /// Each list is in order along its directed lane.
    occupants: Lists<Occupant>,
    claims: Claims,
    /// These are places at which a car beside the directed lane waits to be let in.
    merge_requests: Lists<f64>,
}

impl Occupancy {
    pub fn new(directed_lanes: usize) -> Self {
        Self {
            occupants: Lists::new(directed_lanes),
            claims: Claims::new(directed_lanes),
            merge_requests: Lists::new(directed_lanes),
        }
    }

    pub fn clear(&mut self) {
        self.occupants.clear();
        self.claims.clear();
        self.merge_requests.clear();
    }

    pub fn add(&mut self, directed_lane: DirectedLane, occupant: Occupant) {
        let list = self.occupants.entry(directed_lane);
        list.insert(list.partition_point(|other| other.at < occupant.at), occupant);
    }

    pub fn add_car(&mut self, car: &Car) {
        let reserved = car.path.reserved().map(|(_, hazard)| hazard.to + SPACING).reduce(f64::max);
        let ahead = reserved.unwrap_or(0.0).max(car.horizon()) - car.distance;
        let (reach, has_reservation) = (car.path.hold_point() - car.distance, reserved.is_some());
        for (path, distance) in car.paths() {
            // A car that will join a lane partway is not on the part before that, and must not hold up those who are.
            let legs = path.legs_over([distance, distance + ahead]);
            for leg in legs.filter(|leg| leg.start == leg.origin || leg.start <= distance) {
                let occupant =
                    Occupant { car: car.id, at: distance - leg.origin, speed: car.speed(), reach, has_reservation };
                self.add(leg.directed_lane, occupant);
            }
        }
        if let Some((directed_lane, at)) = car.merge_request {
            self.merge_requests.entry(directed_lane).push(at);
        }
    }

    pub fn merge_requests(&self, directed_lane: DirectedLane) -> &[f64] {
        self.merge_requests.get(directed_lane)
    }

    pub fn claim(&mut self, car: &Car, hazard: &Hazard, hold_point: f64, is_minor: bool) {
        let Hazard { directed_lane, origin, cause: Cause::Conflict(summary), reservation, .. } = *hazard else {
            return;
        };
        self.add_claim(Claim {
            car: car.id,
            directed_lane,
            against: summary.other,
            at: car.distance - origin,
            span: summary.own,
            speed: car.speed(),
            standing: car.standing,
            reservation,
            is_minor,
            will_wait_inside: hold_point < hazard.to,
        });
    }

    pub fn add_claim(&mut self, claim: Claim) {
        self.claims.add(claim);
    }

    /// Returns the other cars that have yet to get past a hazard's conflict.
    pub fn competitors(&self, car: u32, hazard: &Hazard) -> impl Iterator<Item = &Claim> {
        let summary = if let Cause::Conflict(summary) = &hazard.cause { Some(summary) } else { None };
        summary.into_iter().flat_map(move |&ConflictSummary { other, theirs: [from, to], .. }| {
            self.claims.on(other).filter(move |claim| {
                claim.against == hazard.directed_lane
                    && claim.car != car
                    && claim.at.max(claim.span[0]) <= to
                    && from <= claim.span[1]
            })
        })
    }

    /// Returns the other cars on a path between two distances, nearest first, each with its own distance on the path.
    pub fn ahead<'a>(
        &'a self,
        car: u32,
        path: &'a Path,
        [from, to]: [f64; 2],
    ) -> impl Iterator<Item = (f64, &'a Occupant)> {
        let on_legs = path.legs_over([from, to]).flat_map(move |leg| {
            let (list, least) = (self.occupants.get(leg.directed_lane), from.max(leg.start) - leg.origin);
            let others = list[list.partition_point(|other| other.at < least)..].iter();
            others.map(|other| (leg.origin + other.at, other)).take_while(|(at, _)| !leg.turns_off || *at <= leg.end)
        });
        on_legs.filter(move |(_, other)| other.car != car).take_while(move |(distance, _)| *distance <= to)
    }

    /// Returns whether a car that has been let onto another's path from the side must wait there, between two
    /// distances.
    pub fn has_merging_hold_point(&self, car: &Car, [from, to]: [f64; 2]) -> bool {
        let own = car.path.leg_at(car.distance);
        let is_following =
            |id| self.behind(car.id, own.directed_lane, car.distance - own.origin).any(|other| other.car == id);
        car.path.legs_over([from, to]).any(|leg| {
            self.occupants
                .get(leg.directed_lane)
                .iter()
                .filter(|other| other.car != car.id && other.has_reservation)
                .any(|other| {
                    let hold_point = leg.origin + other.at + other.reach;
                    (from.max(leg.start)..=to.min(leg.end)).contains(&hold_point) && !is_following(other.car)
                })
        })
    }

    /// Returns the other cars that are bound for a place on a directed lane, nearest first.
    pub fn behind(&self, car: u32, directed_lane: DirectedLane, at: f64) -> impl Iterator<Item = &Occupant> {
        let list = self.occupants.get(directed_lane);
        list[..list.partition_point(|other| other.at < at)].iter().rev().filter(move |other| other.car != car)
    }
}
