//! Chooses a car's next speed by the Intelligent Driver Model, limited by its stopping distance.

use crate::{
    car::Car,
    lane_cache::Context,
    limits::{
        ACCELERATION, BRAKING, CHANGE_SECONDS, FIRM_BRAKING, HALF_LENGTH, HARDEST_BRAKING, SPACING, STEP,
        braking_distance,
    },
    occupancy::Occupancy,
    path::{Cause, ConflictSummary, Hazard},
};

/// A car keeps this many seconds behind the car ahead.
const HEADWAY: f64 = 1.2;
/// This gap is kept between bumpers, whatever the model says.
const MIN_GAP: f64 = 0.7;
/// A car that goes first should be gone this many seconds before the next one comes.
const CLEARANCE: f64 = 0.5;

/// Returns the model's acceleration. `leader` is the distance to the middle of the car ahead, and that car's speed.
pub fn idm(speed: f64, desired: f64, leader: Option<(f64, f64)>) -> f64 {
    let crowding = leader.map_or(0.0, |(distance, their_speed)| {
        let closing = speed * (speed - their_speed) / (2.0 * (ACCELERATION * BRAKING).sqrt());
        let wanted = SPACING - 2.0 * HALF_LENGTH + (speed * HEADWAY + closing).max(0.0);
        (wanted / (distance - 2.0 * HALF_LENGTH).max(0.1)).powi(2)
    });
    (ACCELERATION * (1.0 - (speed / desired).min(1.0).powi(4) - crowding)).max(-HARDEST_BRAKING)
}

/// Narrows down the next speed.
struct SpeedChoice {
    now: f64,
    next: f64,
}

impl SpeedChoice {
    /// Brakes steadily for a place `room` ahead, and harder if it is too near for that.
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
    fn give_way(&mut self, context: Context, occupancy: &Occupancy, car: &Car, hazard: &Hazard) {
        let Cause::Conflict(ConflictSummary { index, .. }) = hazard.cause else { return };
        let is_earlier = |reservation: Option<u64>| {
            reservation.is_some_and(|reservation| reservation < hazard.reservation.unwrap_or(u64::MAX))
        };
        for competitor in occupancy.competitors(car.id, hazard).filter(|competitor| is_earlier(competitor.reservation))
        {
            let overlap = &context.conflicts(hazard.directed_lane)[index].overlap;
            let room = |their_distance| hazard.origin + overlap.frontier(their_distance) - car.distance;
            self.never_pass(room(competitor.at));
            // By the time that this car gets there, the other will be further on, even if it brakes.
            let seconds = (room(competitor.at) / self.now.max(1.0) - CLEARANCE).max(0.0);
            let at_least =
                competitor.at + (competitor.speed * seconds).min(braking_distance(competitor.speed, BRAKING));
            if at_least < overlap.theirs[1] {
                self.aim_to_stop(room(at_least));
            }
        }
    }
}

/// Returns how far a car may go if it lets in one that waits beside its lane, or `None` if it is too late for that.
fn room_to_let_in(occupancy: &Occupancy, car: &Car) -> Option<f64> {
    let legs = car.path.legs_over([car.distance, car.horizon()]);
    let places = legs.flat_map(|leg| occupancy.merge_requests(leg.directed_lane).iter().map(|at| leg.origin + at));
    let rooms = places.map(|place| place - car.distance - SPACING - 1.0);
    rooms.filter(|room| *room + 0.5 > braking_distance(car.speed(), FIRM_BRAKING)).reduce(f64::min)
}

pub fn next_speed(context: Context, occupancy: &Occupancy, car: &Car, is_ego: bool) -> f64 {
    let (now, horizon) = (car.speed(), car.horizon());
    let for_lane_changes = car.lane_changes.iter().map(|lane_change| lane_change.length / CHANGE_SECONDS);
    let top = for_lane_changes.fold(car.path.top_speed([car.distance + now * STEP, horizon]), f64::min);
    let free = (now + idm(now, top, None) * STEP).min(top.max(now - HARDEST_BRAKING * STEP));
    let mut choice = SpeedChoice { now, next: free };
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
    let end = car.final_distance(is_ego).min(car.merge_deadline.unwrap_or(f64::INFINITY));
    choice.stop_at(car.path.hold_point().min(end).min(horizon) - car.distance);
    for hazard in car.path.hazards_before(horizon) {
        choice.give_way(context, occupancy, car, hazard);
    }
    choice.next.max(0.0)
}
