//! The simulation's state, and the order of the work in a step.

mod ego;
mod fleet;

use std::rc::Rc;

use glam::DVec3;
use roadlens_network::{Control, DirectedLane, Network};

use self::{ego::Ego, fleet::Fleet};
use crate::{
    Aspect, Body, DeadEnd, Light, PedestrianPose,
    car::Car,
    conflict_zone::{IntersectionManager, nears_hold_point},
    following::next_speed,
    lane_cache::{Context, LaneCache},
    lane_change::LaneChanger,
    lights::Lights,
    limits::STEP,
    navigator::Navigator,
    occupancy::Occupancy,
    path::{Plan, Planner},
    pedestrian::Pedestrian,
    stop_points::Signage,
    walkways::Walkways,
};

#[derive(Clone, Debug)]
pub struct Setup {
    pub seed: u64,
    /// The count includes the ego. Cars for which there is no room wait off the map.
    pub vehicles: usize,
    pub pedestrians: usize,
    pub start: Option<DirectedLane>,
    /// This is the ego's route from its start. It has only drivable lanes.
    pub route: Option<Vec<DirectedLane>>,
}

/// A car as it is after a step.
#[derive(Clone, Copy, Debug)]
pub struct Vehicle {
    /// A car that is moved to a new start gets a new id.
    pub id: u32,
    pub body: Body,
    /// The lane is paired with s and t. It is `None` if the user has driven the car off the lanes.
    pub lane: Option<(DirectedLane, [f64; 2])>,
    /// This is set while the car stands at a dead end.
    pub dead_end: Option<DeadEnd>,
    pub has_arrived: bool,
}

#[derive(Clone)]
pub struct Simulation {
    /// Copies of a simulation share the cache, since no step changes its answers.
    lane_cache: Rc<LaneCache>,
    navigator: Navigator,
    lights: Lights,
    walkways: Walkways,
    pedestrians: Vec<Pedestrian>,
    occupancy: Occupancy,
    fleet: Fleet,
    ego: Ego,
    reservations: u64,
    tick: u64,
}

/// Borrows the fields of a simulation that planning needs, and leaves the others free.
macro_rules! planner {
    ($simulation:ident, $network:ident) => {
        Planner {
            context: Context { network: $network, lane_cache: &$simulation.lane_cache },
            navigator: &mut $simulation.navigator,
            lights: &$simulation.lights,
            walkways: &$simulation.walkways,
        }
    };
}
use planner;

/// Borrows the fields of a simulation that right of way needs.
macro_rules! manager {
    ($simulation:ident, $network:ident) => {
        IntersectionManager {
            context: Context { network: $network, lane_cache: &$simulation.lane_cache },
            occupancy: &mut $simulation.occupancy,
            lights: &mut $simulation.lights,
            walkways: &mut $simulation.walkways,
            reservations: &mut $simulation.reservations,
        }
    };
}

impl Simulation {
    /// Returns `None` on a map without a drivable lane.
    pub fn new(network: &Network, setup: Setup) -> Option<Self> {
        let mut navigator = Navigator::new(network, setup.seed);
        let start = setup.start.or_else(|| navigator.start())?;
        let lights = Lights::new(network, &network.controls.controls);
        let lane_cache = Rc::new(LaneCache::new(network, Signage::new(&network.controls), setup.vehicles > 1));
        let walkways = match setup.pedestrians {
            0 => Walkways::default(),
            _ => Walkways::new(Context { network, lane_cache: &lane_cache }, network.end_point(start.entrance())),
        };
        let pedestrians =
            (0..setup.pedestrians).filter_map(|_| Pedestrian::new(&walkways, &mut navigator.rng)).collect();
        let (occupancy, fleet) = (Occupancy::new(2 * network.lanes.len()), Fleet::new(setup.vehicles));
        let (ego, reservations, tick) = Default::default();
        let mut all =
            Self { lane_cache, navigator, lights, walkways, pedestrians, occupancy, fleet, ego, reservations, tick };
        let plan = setup.route.map_or_else(|| all.fleet.usual_plan(), Plan::Route);
        all.fleet.fill(&mut planner!(all, network), &mut all.occupancy, start, plan);
        all.ego.begin(&all.fleet);
        Some(all)
    }

    /// Returns how many steps it has made.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn time(&self) -> f64 {
        self.tick as f64 * STEP
    }

    pub fn step(&mut self, network: &Network) {
        self.tick += 1;
        self.lights.step();
        self.settle_right_of_way(network);
        self.fleet.replenish(&mut planner!(self, network), &mut self.occupancy);
        self.change_lanes(network);
        let (context, ego_id) = (Context { network, lane_cache: &self.lane_cache }, self.fleet.ego_id);
        let before = self.fleet.ego().map(|car| (car.distance, car.body.placement.position));
        for car in &mut self.fleet.cars {
            car.advance(next_speed(context, &self.occupancy, car, car.id == ego_id));
        }
        self.ego.record(context, &self.fleet, before);
        self.fleet.retire();
    }

    /// This goes over the cars as few times as it can, since many cars' paths do not fit in a CPU cache.
    fn settle_right_of_way(&mut self, network: &Network) {
        for car in &mut self.fleet.cars {
            car.look_ahead(&mut planner!(self, network));
            manager!(self, network).reconsider(car);
        }
        let mut manager = manager!(self, network);
        manager.occupancy.clear();
        manager.walkways.crossings.fill_with(Default::default);
        self.ego.announce(manager.context, manager.occupancy);
        let mut at_hold_points = Vec::new();
        for car in &mut self.fleet.cars {
            manager.occupancy.add_car(car);
            manager.announce(car);
            at_hold_points.extend(nears_hold_point(car).then_some(car));
        }
        self.pedestrians.iter_mut().for_each(|pedestrian| pedestrian.step(manager.walkways, &mut self.navigator.rng));
        at_hold_points.into_iter().for_each(|car| manager.admit(car));
    }

    fn change_lanes(&mut self, network: &Network) {
        let mut changer = LaneChanger { planner: &mut planner!(self, network), occupancy: &mut self.occupancy };
        let Some((ego, others)) = self.fleet.cars.split_first_mut() else { return };
        if matches!(ego.path.plan, Plan::Route(_)) {
            changer.follow_route(ego, |car| others.iter().all(|other| is_undisturbed(car, other)));
        } else {
            changer.consider(ego, self.tick);
        }
        others.iter_mut().for_each(|car| changer.consider(car, self.tick));
    }

    /// Returns all cars but the ego.
    pub fn traffic<'a>(&'a self, network: &'a Network) -> impl Iterator<Item = Vehicle> + 'a {
        let others = self.fleet.cars.iter().filter(|car| car.id != self.fleet.ego_id);
        others.map(move |car| self.fleet.describe(Context { network, lane_cache: &self.lane_cache }, car))
    }

    /// Returns the same cars as [`Self::traffic`], with less detail and for less work.
    pub fn bodies(&self) -> impl Iterator<Item = (u32, &Body)> {
        self.fleet.cars.iter().filter(|car| car.id != self.fleet.ego_id).map(|car| (car.id, &car.body))
    }

    /// Returns how many cars were taken off the map because they had stood for minutes.
    pub fn removed_count(&self) -> usize {
        self.fleet.removed_count
    }

    pub fn pedestrians(&self) -> impl Iterator<Item = &PedestrianPose> {
        self.pedestrians.iter().map(|pedestrian| &pedestrian.pose)
    }

    /// Returns the lights that govern cars, always in the same order.
    pub fn lights(&self) -> impl Iterator<Item = (&Control, Light)> {
        let controls = &self.lane_cache.signage.controls;
        self.lights.all(controls).map(|(index, light)| (&controls[index], light))
    }

    /// Returns where a light stops cars: the middle of each line, and a point a metre further on.
    pub fn stop_lines(&self, network: &Network, control: &Control) -> Vec<[DVec3; 2]> {
        let context = Context { network, lane_cache: &self.lane_cache };
        let directed_lanes = control
            .car_lanes()
            .iter()
            .map(|it| DirectedLane { lane: it.lane, entry: it.entry.unwrap_or(network[it.lane].entry) });
        let mut lines: Vec<[DVec3; 2]> = Vec::new();
        for directed_lane in directed_lanes.filter(|directed_lane| network[directed_lane.lane].is_drivable()) {
            let own = context
                .stop_points(directed_lane)
                .iter()
                .filter(|stop_point| context.lane_cache.signage.controls[stop_point.control].signal == control.signal);
            for line in own.map(|stop_point| stop_point.line) {
                lines.extend(lines.iter().all(|known| known[0].distance(line[0]) > 1.0).then_some(line));
            }
        }
        lines
    }

    /// Holds the first matching light at an aspect, or returns it to its cycle. Returns false if none matches.
    pub fn hold_light(&mut self, is_meant: impl Fn(&Control) -> bool, aspect: Option<Aspect>) -> bool {
        let controls = &self.lane_cache.signage.controls;
        let found = self.lights.all(controls).find(|(index, _)| is_meant(&controls[*index]));
        found.map(|(index, _)| self.lights.hold(index, aspect)).is_some()
    }
}

/// Returns whether a car may move into any lane beside it without affecting another car.
fn is_undisturbed(car: &Car, other: &Car) -> bool {
    let apart = DVec3::distance(car.body.placement.position, other.body.placement.position);
    apart > other.horizon() - other.distance || (apart > 9.0 && other.standing > 0.0)
}
