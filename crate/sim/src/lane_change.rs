//! Changes a car's lane: as its route demands, where its lane ends, and to pass a slower car (MOBIL).

use glam::DVec2;
use roadlens_network::{DirectedLane, Side};

use crate::{
    car::{Car, LaneChange},
    conflict::TOUCHING,
    following::idm,
    limits::{BRAKING, CHANGE_SECONDS, SPACING, STEP, braking_distance, horizon},
    navigator::is_wide,
    occupancy::Occupancy,
    path::{Path, PathEnd, Plan, Planner},
};

const SHORTEST: f64 = 16.0;
/// Lanes further apart are not side by side, whatever the map says.
const WIDEST: f64 = 7.0;
/// Both are in m/s². A change must gain the first, and may make nobody brake harder than the second.
const CHANGE_THRESHOLD: f64 = 0.5;
const SAFE_BRAKING: f64 = 2.5;
/// A car considers overtaking once in this many steps.
const DECISION_PERIOD: u64 = (2.0 / STEP) as u64;
/// After this many seconds a car drives on to the end of a lane that it could not leave.
const GIVE_UP_AFTER: f64 = 20.0;

fn length_at(speed: f64) -> f64 {
    (CHANGE_SECONDS * (speed + 1.0)).max(SHORTEST)
}

/// Returns whether a car can be put on a path without being in a conflict or making anyone brake hard.
pub fn has_gap(occupancy: &Occupancy, id: u32, path: &Path, distance: f64, speed: f64) -> bool {
    let is_safe = |apart: f64, [behind, ahead]: [f64; 2]| {
        apart > SPACING && idm(behind, f64::MAX, Some((apart, ahead))) > -SAFE_BRAKING
    };
    let (leg, mut ahead) = (path.leg_at(distance), occupancy.ahead(id, path, [distance, distance + horizon(speed)]));
    let at = distance - leg.origin;
    path.hold_point() - distance > braking_distance(speed, BRAKING) + TOUCHING
        && ahead.next().is_none_or(|(other, leader)| is_safe(other - distance, [speed, leader.speed]))
        && (occupancy.behind(id, leg.directed_lane, at).take(4))
            .all(|follower| !follower.has_reservation && is_safe(at - follower.at, [follower.speed, speed]))
}

pub struct LaneChanger<'a, 'b> {
    pub planner: &'a mut Planner<'b>,
    pub occupancy: &'a mut Occupancy,
}

impl LaneChanger<'_, '_> {
    /// Returns a path from the place beside a car, with the distance of that place.
    fn beside(&mut self, car: &Car, directed_lane: DirectedLane, plan: Plan) -> Option<(Path, f64)> {
        let (context, position) = (self.planner.context, car.body.placement.position);
        let distance = context.centreline(directed_lane).nearest(position);
        let mark = context.centreline(directed_lane).at(distance);
        let is_alongside = mark.position.distance(position) < WIDEST
            && DVec2::from_angle(mark.heading).dot(DVec2::from_angle(car.body.placement.heading())) > 0.5;
        let mut path = is_alongside.then(|| Path::new(self.planner, directed_lane, plan))?;
        path.cover(self.planner, [distance, distance + horizon(car.speed()) + length_at(car.speed())]);
        Some((path, distance))
    }

    /// The car is in both lanes for a while, and must meet no hazard in either.
    fn is_safe(&self, car: &Car, path: &Path, distance: f64) -> bool {
        let (speed, length) = (car.speed(), length_at(car.speed()));
        let is_clear = |path: &Path, until: f64| path.hazards.first().is_none_or(|hazard| hazard.from > until);
        is_clear(&car.path, car.distance + 0.75 * length)
            && is_clear(path, distance + length)
            && path.last().end > distance + length
            && path.top_speed([distance, distance + horizon(speed)]) >= speed
            && has_gap(self.occupancy, car.id, path, distance, speed)
    }

    /// Returns whether the marking allows a change to a lane all the way over, from where the car is.
    fn may_cross(&self, car: &Car, to: DirectedLane) -> bool {
        let network = self.planner.context.network;
        let own = car.path.leg_at(car.distance).directed_lane;
        let Some(side) = Side::BOTH.into_iter().find(|side| network.change(own, *side) == Some(to)) else {
            return true;
        };
        [0.25, 0.5, 0.75].into_iter().all(|fraction| {
            let distance = car.distance + fraction * length_at(car.speed());
            let directed_lane = car.path.leg_at(distance).directed_lane;
            network[directed_lane.lane].may_cross(directed_lane.side(side), car.path.at(distance).s)
        })
    }

    fn change(&mut self, car: &mut Car, path: Path, distance: f64) {
        let offset = car.body.placement.position - path.at(distance).position;
        let along = path.direction(distance);
        let offset = DVec2::new(along.x, -along.y).rotate(offset.truncate()).extend(offset.z);
        let left = Some((std::mem::replace(&mut car.path, path), car.distance - distance));
        car.lane_changes = vec![LaneChange { start: distance, length: length_at(car.speed()), offset, left }];
        (car.distance, car.merge_deadline, car.waited) = (distance, None, 0.0);
        self.occupancy.add_car(car);
    }

    /// Returns the rest of a route, from the lane beside the car, if its next change can be made from here.
    fn early_route(&self, car: &Car, route: &[DirectedLane]) -> Option<Vec<DirectedLane>> {
        let (network, from, last) =
            (self.planner.context.network, car.path.leg_at(car.distance).step, car.path.last().step);
        let side = Side::BOTH.into_iter().find(|side| network.change(route[last], *side) == Some(route[last + 1]))?;
        let beside: Vec<_> = route[from..=last]
            .iter()
            .map(|directed_lane| network.change(*directed_lane, side))
            .collect::<Option<_>>()?;
        let is_linked = beside.windows(2).all(|pair| self.planner.navigator.onward(pair[0]).contains(&pair[1]));
        is_linked.then(|| [&beside, &route[last + 2..]].concat())
    }

    /// `is_undisturbed` says that no other car is near enough to be affected by a change made anywhere.
    pub fn follow_route(&mut self, car: &mut Car, is_undisturbed: impl Fn(&Car) -> bool) {
        let (Some(PathEnd::Change), Plan::Route(route)) = (car.path.finish, &car.path.plan) else { return };
        let is_last_moment = car.standing > 0.0 && car.final_distance(true) - car.distance < 0.1;
        if !car.lane_changes.is_empty() && !is_last_moment {
            return;
        }
        let Some(rest) = self.early_route(car, route) else { return };
        if !is_last_moment && !self.may_cross(car, rest[0]) {
            return;
        }
        let Some((mut path, distance)) = self.beside(car, rest[0], Plan::Route(rest)) else { return };
        if !self.is_safe(car, &path, distance) {
            let ahead = [distance, distance + horizon(car.speed())];
            let can_brake = path.top_speed(ahead) >= car.speed()
                && path.hold_point().min(path.last().end) - distance > braking_distance(car.speed(), BRAKING) + SPACING;
            if !((is_last_moment || (can_brake && !self.planner.context.lane_cache.has_traffic)) && is_undisturbed(car))
            {
                return;
            }
            path.take_over(distance);
        }
        self.change(car, path, distance);
    }

    /// Returns a neighbouring lane on which a car can go further.
    fn continuing_lane(&self, directed_lane: DirectedLane) -> Option<DirectedLane> {
        let (network, navigator) = (self.planner.context.network, &self.planner.navigator);
        let beside = Side::BOTH.into_iter().filter_map(|side| network.change(directed_lane, side));
        let further = |other: &DirectedLane| navigator.range(*other) > navigator.range(directed_lane) + SHORTEST;
        beside.filter(|other| network[other.lane].is_drivable()).find(further)
    }

    /// Returns where a car must have left a lane that ends while the road goes on.
    fn merge_deadline(&self, car: &Car) -> Option<f64> {
        let Some(PathEnd::DeadEnd(crate::DeadEnd::NoSuccessor)) = car.path.finish else { return None };
        let (network, last) = (self.planner.context.network, car.path.last().directed_lane);
        let tapers = !is_wide(network, last, network[last.lane].range[last.exit().end as usize]);
        (tapers || self.continuing_lane(last).is_some()).then_some(())?;
        let leg = car
            .path
            .legs_over([car.distance, f64::MAX])
            .filter(|leg| self.continuing_lane(leg.directed_lane).is_some())
            .last()?;
        let hazard = car.path.hazards.iter().map(|hazard| hazard.from).find(|from| *from > leg.start);
        // The lane beside meets the same hazard up to a car's length sooner.
        let clear = hazard.map_or(f64::MAX, |from| from - TOUCHING).min(car.path.last().end);
        let place = (leg.end - 0.1).min(clear - SHORTEST);
        let is_reachable =
            car.merge_deadline.is_some() || place > car.distance + braking_distance(car.speed(), BRAKING);
        (is_reachable && place > leg.start && car.standing < GIVE_UP_AFTER).then_some(place)
    }

    /// Considers a lane change for a car without a route.
    pub fn consider(&mut self, car: &mut Car, tick: u64) {
        let period = if car.merge_deadline.is_some() { DECISION_PERIOD / 8 } else { DECISION_PERIOD };
        if !(tick + u64::from(car.id)).is_multiple_of(period) || !car.lane_changes.is_empty() {
            return;
        }
        (car.merge_deadline, car.merge_request) = (self.merge_deadline(car), None);
        let (context, directed_lane) = (self.planner.context, car.path.leg_at(car.distance).directed_lane);
        let (id, sight) = (car.id, horizon(car.speed()));
        let outlook = |occupancy: &Occupancy, path: &Path, distance: f64| {
            let leader = occupancy.ahead(id, path, [distance, distance + sight]).next();
            (leader.map(|(at, leader)| (at - distance, leader.speed)), path.at(distance).speed)
        };
        let (leader, desired) = outlook(self.occupancy, &car.path, car.distance);
        let (present, needs_room) = (idm(car.speed(), desired, leader), 0.75 * length_at(car.speed()) + SPACING);
        let is_held_up = idm(car.speed(), desired, None) - present > CHANGE_THRESHOLD;
        let can_pull_out = leader.is_some_and(|(apart, speed)| apart + speed * CHANGE_SECONDS > needs_room);
        let choices = match self.continuing_lane(directed_lane).filter(|_| car.merge_deadline.is_some()) {
            Some(continuing_lane) => [Some(continuing_lane), None],
            None if is_held_up && can_pull_out => Side::BOTH.map(|side| context.network.change(directed_lane, side)),
            None => return,
        };
        for other in choices.into_iter().flatten().filter(|other| context.network[other.lane].is_drivable()) {
            let Some((path, distance)) = self.beside(car, other, car.path.plan.clone()) else { continue };
            let is_better = idm(car.speed(), desired, outlook(self.occupancy, &path, distance).0)
                > present + CHANGE_THRESHOLD
                && is_wide(context.network, other, context.network[other.lane].middle())
                && self.continuing_lane(other).is_none();
            let is_allowed = self.may_cross(car, other) || car.standing > 0.0;
            if (is_better || car.merge_deadline.is_some()) && is_allowed && self.is_safe(car, &path, distance) {
                return self.change(car, path, distance);
            }
            let is_at_deadline = car.merge_deadline.is_some_and(|place| place - car.distance < 1.0);
            car.merge_request = (is_at_deadline && car.standing > 0.0).then_some((other, distance));
        }
    }
}
