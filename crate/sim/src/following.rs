//! How fast a car goes next: by the Intelligent Driver Model, within what it can stop in.

use crate::{
    car::Car,
    limits::{
        ACCELERATION, BRAKING, CHANGE_SECONDS, FIRM_BRAKING, HALF_LENGTH, HARDEST_BRAKING, SPACING, STEP,
        braking_distance,
    },
    occupancy::Occupancy,
    path::{Cause, Encounter, Hazard},
    streets::Town,
};

/// Seconds behind the car ahead.
const HEADWAY: f64 = 1.2;
/// Between bumpers, whatever the model says.
const MIN_GAP: f64 = 0.7;
/// Seconds by which a car that goes first should be gone before the next one comes.
const CLEARANCE: f64 = 0.5;

/// The model's acceleration behind a car whose middle is so far ahead, at a speed.
pub fn idm(speed: f64, wished: f64, leader: Option<(f64, f64)>) -> f64 {
    let crowding = leader.map_or(0.0, |(distance, their_speed)| {
        let closing = speed * (speed - their_speed) / (2.0 * (ACCELERATION * BRAKING).sqrt());
        let wanted = SPACING - 2.0 * HALF_LENGTH + (speed * HEADWAY + closing).max(0.0);
        (wanted / (distance - 2.0 * HALF_LENGTH).max(0.1)).powi(2)
    });
    (ACCELERATION * (1.0 - (speed / wished).min(1.0).powi(4) - crowding)).max(-HARDEST_BRAKING)
}

/// Narrows down the next speed.
struct Choice {
    now: f64,
    next: f64,
}

impl Choice {
    /// Brakes steadily for a place so far ahead, and harder where it learns of it late.
    fn aim_to_stop(&mut self, room: f64) {
        let room = room.max(0.0);
        // One step at this speed leaves just the room to brake from it.
        let steady = ((BRAKING * STEP).powi(2) + 2.0 * BRAKING * room).sqrt() - BRAKING * STEP;
        let steady = steady.max((room / STEP).min(BRAKING * STEP));
        let needed = (self.now * self.now / (2.0 * room.max(1e-9))).clamp(BRAKING, HARDEST_BRAKING);
        self.next = self.next.min(steady.max(self.now - needed * STEP));
    }

    fn never_pass(&mut self, room: f64) {
        self.next = self.next.min(room / STEP);
    }

    fn stop_at(&mut self, room: f64) {
        self.aim_to_stop(room);
        self.never_pass(room);
    }

    /// Stays out of the way of cars that hold earlier reservations.
    fn give_way(&mut self, town: Town, occupancy: &Occupancy, car: &Car, hazard: &Hazard) {
        let Cause::Conflict(Encounter { index, .. }) = hazard.cause else { return };
        let is_earlier = |reservation: Option<u64>| {
            reservation.is_some_and(|reservation| reservation < hazard.reservation.unwrap_or(u64::MAX))
        };
        for rival in occupancy.rivals(car.id, hazard).filter(|rival| is_earlier(rival.reservation)) {
            let overlap = &town.conflicts(hazard.directed_lane)[index].overlap;
            let room = |their_distance| hazard.origin + overlap.frontier(their_distance) - car.distance;
            self.never_pass(room(rival.at));
            // By the time that this car gets there, the other will be further on, even if it brakes.
            let seconds = (room(rival.at) / self.now.max(1.0) - CLEARANCE).max(0.0);
            let at_least = rival.at + (rival.speed * seconds).min(braking_distance(rival.speed, BRAKING));
            if at_least < overlap.theirs[1] {
                self.aim_to_stop(room(at_least));
            }
        }
    }
}

/// How far a car may go if it is to let in one that waits beside its lane. Nothing where it is too late for that.
fn room_to_let_in(occupancy: &Occupancy, car: &Car) -> Option<f64> {
    let legs = car.path.legs_over([car.distance, car.horizon()]);
    let places = legs.flat_map(|leg| occupancy.merge_requests(leg.directed_lane).iter().map(|at| leg.origin + at));
    let rooms = places.map(|place| place - car.distance - SPACING - 1.0);
    rooms.filter(|room| *room + 0.5 > braking_distance(car.speed(), FIRM_BRAKING)).reduce(f64::min)
}

pub fn next_speed(town: Town, occupancy: &Occupancy, car: &Car, is_first: bool) -> f64 {
    let (now, horizon) = (car.speed(), car.horizon());
    let for_shifts = car.shifts.iter().map(|shift| shift.length / CHANGE_SECONDS);
    let top = for_shifts.fold(car.path.top_speed([car.distance + now * STEP, horizon]), f64::min);
    let free = (now + idm(now, top, None) * STEP).min(top.max(now - HARDEST_BRAKING * STEP));
    let mut choice = Choice { now, next: free };
    for (path, distance) in car.paths() {
        if let Some((at, leader)) = occupancy.ahead(car.id, path, [distance, distance + horizon - car.distance]).next()
        {
            choice.next = choice.next.min(now + idm(now, top, Some((at - distance, leader.speed))) * STEP);
            choice.never_pass(at - distance - 2.0 * HALF_LENGTH - MIN_GAP);
        }
    }
    if let Some(room) = room_to_let_in(occupancy, car) {
        choice.aim_to_stop(room);
    }
    let end = car.terminus(is_first).min(car.last_chance.unwrap_or(f64::INFINITY));
    choice.stop_at(car.path.gate().min(end).min(horizon) - car.distance);
    for hazard in car.path.hazards_before(horizon) {
        choice.give_way(town, occupancy, car, hazard);
    }
    choice.next.max(0.0)
}
