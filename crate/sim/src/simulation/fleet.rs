//! Puts cars on the map and takes them off it.

use glam::DVec2;
use roadlens_network::{DirectedLane, End};

use super::Vehicle;
use crate::{
    car::Car,
    lane_cache::Context,
    lane_change::has_gap,
    limits::{HALF_LENGTH, horizon},
    occupancy::Occupancy,
    path::{Path, PathEnd, Plan, Planner},
};

/// A car stands this many seconds at a dead end, so that the user can read why.
const WAIT: f64 = 4.0;
/// A car that has stood for this many seconds is taken off the map, so that no map locks up for good.
const REMOVE_AFTER: f64 = 180.0;
/// The first count of places is tried for each car at the start, and the second for all waiting cars in a later step.
const TRIES: [usize; 2] = [20, 2];
/// This fraction of returning cars starts at an entrance, if the map has any. The rest start anywhere, to keep all of
/// it in use.
const FRACTION_FROM_EDGE: f64 = 0.9;

#[derive(Clone)]
pub struct Fleet {
    /// The ego comes first, while it is on the map.
    pub cars: Vec<Car>,
    pub ego_id: u32,
    pub is_ego_manual: bool,
    pub removed_count: usize,
    wanted: usize,
    next_id: u32,
}

impl Fleet {
    pub fn new(wanted: usize) -> Self {
        Self { cars: Vec::new(), ego_id: 0, is_ego_manual: false, removed_count: 0, wanted, next_id: 0 }
    }

    /// In traffic, a car that never left the map would circle a roundabout for ever.
    pub fn usual_plan(&self) -> Plan {
        if self.wanted > 1 { Plan::Roam } else { Plan::Tour }
    }

    pub fn ego(&self) -> Option<&Car> {
        self.cars.first().filter(|car| car.id == self.ego_id)
    }

    fn path(planner: &mut Planner, directed_lane: DirectedLane, distance: f64, plan: Plan) -> Path {
        let mut path = Path::new(planner, directed_lane, plan);
        path.cover(
            planner,
            [distance, distance + horizon(planner.context.centreline(directed_lane).at(distance).speed)],
        );
        path
    }

    fn add(&mut self, occupancy: &mut Occupancy, path: Path, [distance, speed]: [f64; 2], is_ego: bool) {
        let car = Car::new(self.next_id, path, distance, speed);
        occupancy.add_car(&car);
        self.ego_id = if is_ego { car.id } else { self.ego_id };
        self.cars.insert(if is_ego { 0 } else { self.cars.len() }, car);
        self.next_id += 1;
    }

    /// Starts the ego. It waits for a gap, unless the map is empty.
    pub fn start_ego(
        &mut self,
        planner: &mut Planner,
        occupancy: &mut Occupancy,
        (directed_lane, distance): (DirectedLane, f64),
        plan: Plan,
    ) {
        let mut path = Self::path(planner, directed_lane, distance, plan);
        if self.cars.is_empty() || has_gap(occupancy, self.next_id, &path, distance, 0.0) {
            path.take_over(distance);
            self.add(occupancy, path, [distance, 0.0], true);
        }
    }

    fn near_start(planner: &Planner, directed_lane: DirectedLane) -> (DirectedLane, f64) {
        (directed_lane, HALF_LENGTH.min(planner.context.centreline(directed_lane).length() / 2.0))
    }

    fn try_one(&mut self, planner: &mut Planner, occupancy: &mut Occupancy, entrance: Option<DirectedLane>) {
        let Some((directed_lane, fraction)) =
            entrance.map(|directed_lane| (directed_lane, 0.0)).or_else(|| planner.navigator.anywhere())
        else {
            return;
        };
        let distance = fraction * planner.context.centreline(directed_lane).length();
        if planner.context.lane_cache.is_contested(planner.context.network, directed_lane, distance) {
            return;
        }
        let path = Self::path(planner, directed_lane, distance, Plan::Roam);
        let top = entrance.map_or(0.0, |_| path.top_speed([distance, path.last().end]));
        let has_way = path.finish.is_none() || path.last().end - distance > 4.0 * HALF_LENGTH;
        let fits = |speed: &f64| has_way && has_gap(occupancy, self.next_id, &path, distance, *speed);
        if let Some(speed) = [top, top / 2.0, 0.0].into_iter().find(fits) {
            self.add(occupancy, path, [distance, speed], false);
        }
    }

    pub fn fill(&mut self, planner: &mut Planner, occupancy: &mut Occupancy, start: DirectedLane, plan: Plan) {
        self.start_ego(planner, occupancy, Self::near_start(planner, start), plan);
        for _ in 0..TRIES[0] * self.wanted {
            if self.cars.len() < self.wanted {
                self.try_one(planner, occupancy, None);
            }
        }
    }

    /// Brings back the cars that have left.
    pub fn replenish(&mut self, planner: &mut Planner, occupancy: &mut Occupancy) {
        if !self.is_ego_manual
            && self.ego().is_none()
            && let Some(directed_lane) = planner.navigator.start()
        {
            self.start_ego(planner, occupancy, Self::near_start(planner, directed_lane), self.usual_plan());
        }
        let others = self.cars.len() - usize::from(self.ego().is_some());
        for _ in 0..(self.wanted - 1 - others).min(TRIES[1]) {
            let is_from_edge = planner.navigator.rng.f64() < FRACTION_FROM_EDGE;
            let entrance = planner.navigator.entrance().filter(|_| is_from_edge);
            self.try_one(planner, occupancy, entrance);
        }
    }

    pub fn is_at_end(&self, car: &Car) -> bool {
        car.standing > 0.0 && car.final_distance(car.id == self.ego_id) - car.distance < 1e-3
    }

    pub fn retire(&mut self) {
        let mut cars = std::mem::take(&mut self.cars);
        cars.retain(|car| {
            let is_on_route = matches!(car.path.plan, Plan::Route(_));
            let is_done = match car.path.finish {
                Some(PathEnd::DeadEnd(_)) if !is_on_route => {
                    car.distance >= car.path.last().end || (self.is_at_end(car) && car.standing > WAIT)
                }
                _ => false,
            };
            let is_stuck = car.standing > REMOVE_AFTER && car.id != self.ego_id;
            self.removed_count += usize::from(is_stuck);
            !is_done && !is_stuck
        });
        self.cars = cars;
    }

    pub fn describe(&self, context: Context, car: &Car) -> Vehicle {
        let finish = car.path.finish.filter(|_| self.is_at_end(car));
        let dead_end = if let Some(PathEnd::DeadEnd(why)) = finish { Some(why) } else { None };
        // The car's nose may be on a later lane, and that is the lane that ends.
        let last = car.path.last().directed_lane;
        let (directed_lane, sample) =
            if dead_end.is_some() { (last, *context.centreline(last).last()) } else { car.lane() };
        let sense = if directed_lane.entry == End::Start { 1.0 } else { -1.0 };
        let aside =
            DVec2::from_angle(sample.heading).perp_dot((car.body.placement.position - sample.position).truncate());
        let lane = Some((directed_lane, [sample.s, sample.t + sense * aside]));
        Vehicle { id: car.id, body: car.body, lane, dead_end, has_arrived: finish == Some(PathEnd::Goal) }
    }
}
