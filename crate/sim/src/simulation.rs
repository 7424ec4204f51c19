//! All that moves on a map, and the order in which it does.

mod ego;
mod fleet;

use std::rc::Rc;

use glam::DVec3;
use roadlens_network::{Control, DirectedLane, Network};

use self::{ego::Ego, fleet::Fleet};
use crate::{
    Aspect, Body, DeadEnd, Light, PedestrianPose,
    car::Car,
    conflict_zone::{IntersectionManager, nears_gate},
    following::next_speed,
    halts::Signage,
    lane_change::Changer,
    lights::Lights,
    limits::STEP,
    navigator::Navigator,
    occupancy::Occupancy,
    path::{Plan, Planner},
    pedestrian::Pedestrian,
    streets::{Streets, Town},
    walkways::Walkways,
};

#[derive(Clone, Debug)]
pub struct Setup {
    pub seed: u64,
    /// The ego included. Those for which there is no room wait off the map.
    pub vehicles: usize,
    pub pedestrians: usize,
    pub start: Option<DirectedLane>,
    /// For the ego, from its start. It has only drivable lanes.
    pub route: Option<Vec<DirectedLane>>,
}

/// A car as it is after a step.
#[derive(Clone, Copy, Debug)]
pub struct Vehicle {
    /// A car that is moved to a new start gets a new one.
    pub id: u32,
    pub body: Body,
    /// With s and t. Nothing for one that the user has driven off the lanes.
    pub lane: Option<(DirectedLane, [f64; 2])>,
    /// Set while it stands at one.
    pub dead_end: Option<DeadEnd>,
    pub has_arrived: bool,
}

#[derive(Clone)]
pub struct Simulation {
    /// Copies of a simulation share them, since no step changes what they say.
    streets: Rc<Streets>,
    navigator: Navigator,
    lights: Lights,
    walkways: Walkways,
    pedestrians: Vec<Pedestrian>,
    occupancy: Occupancy,
    fleet: Fleet,
    first: Ego,
    reservations: u64,
    tick: u64,
}

/// Borrows the fields of a simulation that planning needs, and leaves the others free.
macro_rules! planner {
    ($simulation:ident, $network:ident) => {
        Planner {
            town: Town { network: $network, streets: &$simulation.streets },
            navigator: &mut $simulation.navigator,
            lights: &$simulation.lights,
            walkways: &$simulation.walkways,
        }
    };
}
use planner;

/// The same for right of way.
macro_rules! manager {
    ($simulation:ident, $network:ident) => {
        IntersectionManager {
            town: Town { network: $network, streets: &$simulation.streets },
            occupancy: &mut $simulation.occupancy,
            lights: &mut $simulation.lights,
            walkways: &mut $simulation.walkways,
            reservations: &mut $simulation.reservations,
        }
    };
}

impl Simulation {
    /// Nothing on a map without a drivable lane.
    pub fn new(network: &Network, setup: Setup) -> Option<Self> {
        let mut navigator = Navigator::new(network, setup.seed);
        let start = setup.start.or_else(|| navigator.start())?;
        let lights = Lights::new(network, &network.controls.controls);
        let streets = Rc::new(Streets::new(network, Signage::new(&network.controls), setup.vehicles > 1));
        let walkways = match setup.pedestrians {
            0 => Walkways::default(),
            _ => Walkways::new(Town { network, streets: &streets }, network.end_point(start.entrance())),
        };
        let pedestrians =
            (0..setup.pedestrians).filter_map(|_| Pedestrian::new(&walkways, &mut navigator.rng)).collect();
        let (occupancy, fleet) = (Occupancy::new(2 * network.lanes.len()), Fleet::new(setup.vehicles));
        let (first, reservations, tick) = Default::default();
        let mut all =
            Self { streets, navigator, lights, walkways, pedestrians, occupancy, fleet, first, reservations, tick };
        let plan = setup.route.map_or_else(|| all.fleet.usual_plan(), Plan::Route);
        all.fleet.fill(&mut planner!(all, network), &mut all.occupancy, start, plan);
        all.first.begin(&all.fleet);
        Some(all)
    }

    /// How many steps it has made.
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
        let (town, first) = (Town { network, streets: &self.streets }, self.fleet.first_id);
        let before = self.fleet.first().map(|car| (car.distance, car.body.placement.position));
        for car in &mut self.fleet.cars {
            car.advance(next_speed(town, &self.occupancy, car, car.id == first));
        }
        self.first.record(town, &self.fleet, before);
        self.fleet.retire();
    }

    /// It goes over the cars as few times as it can, since many cars' paths do not fit in a cache.
    fn settle_right_of_way(&mut self, network: &Network) {
        for car in &mut self.fleet.cars {
            car.look_ahead(&mut planner!(self, network));
            manager!(self, network).reconsider(car);
        }
        let mut manager = manager!(self, network);
        manager.occupancy.clear();
        manager.walkways.crossings.fill_with(Default::default);
        self.first.announce(manager.town, manager.occupancy);
        let mut at_gates = Vec::new();
        for car in &mut self.fleet.cars {
            manager.occupancy.add_car(car);
            manager.announce(car);
            at_gates.extend(nears_gate(car).then_some(car));
        }
        self.pedestrians.iter_mut().for_each(|pedestrian| pedestrian.step(manager.walkways, &mut self.navigator.rng));
        at_gates.into_iter().for_each(|car| manager.admit(car));
    }

    fn change_lanes(&mut self, network: &Network) {
        let mut changer = Changer { planner: &mut planner!(self, network), occupancy: &mut self.occupancy };
        let Some((first, others)) = self.fleet.cars.split_first_mut() else { return };
        if matches!(first.path.plan, Plan::Route(_)) {
            changer.follow_route(first, |car| others.iter().all(|other| is_undisturbed(car, other)));
        } else {
            changer.consider(first, self.tick);
        }
        others.iter_mut().for_each(|car| changer.consider(car, self.tick));
    }

    /// Those that drive by themselves, less the first.
    pub fn traffic<'a>(&'a self, network: &'a Network) -> impl Iterator<Item = Vehicle> + 'a {
        let others = self.fleet.cars.iter().filter(|car| car.id != self.fleet.first_id);
        others.map(move |car| self.fleet.describe(Town { network, streets: &self.streets }, car))
    }

    /// The same, for less work.
    pub fn bodies(&self) -> impl Iterator<Item = (u32, &Body)> {
        self.fleet.cars.iter().filter(|car| car.id != self.fleet.first_id).map(|car| (car.id, &car.body))
    }

    /// How many cars were taken off the map because they had stood for minutes.
    pub fn towed(&self) -> usize {
        self.fleet.towed
    }

    pub fn pedestrians(&self) -> impl Iterator<Item = &PedestrianPose> {
        self.pedestrians.iter().map(|pedestrian| &pedestrian.shown)
    }

    /// Those that govern cars, always in the same order.
    pub fn lights(&self) -> impl Iterator<Item = (&Control, Light)> {
        let controls = &self.streets.signage.controls;
        self.lights.all(controls).map(|(index, light)| (&controls[index], light))
    }

    /// Where a light stops cars: the middle of each line, and a point a metre further on.
    pub fn stop_lines(&self, network: &Network, control: &Control) -> Vec<[DVec3; 2]> {
        let town = Town { network, streets: &self.streets };
        let directed_lanes = control
            .car_lanes()
            .iter()
            .map(|it| DirectedLane { lane: it.lane, entry: it.entry.unwrap_or(network[it.lane].entry) });
        let mut lines: Vec<[DVec3; 2]> = Vec::new();
        for directed_lane in directed_lanes.filter(|directed_lane| network[directed_lane.lane].is_drivable()) {
            let own = town
                .halts(directed_lane)
                .iter()
                .filter(|halt| town.streets.signage.controls[halt.control].signal == control.signal);
            for line in own.map(|halt| halt.line) {
                lines.extend(lines.iter().all(|known| known[0].distance(line[0]) > 1.0).then_some(line));
            }
        }
        lines
    }

    /// Holds the first light that is meant at an aspect, or gives it back to its cycle. False where there is none.
    pub fn hold_light(&mut self, is_meant: impl Fn(&Control) -> bool, aspect: Option<Aspect>) -> bool {
        let controls = &self.streets.signage.controls;
        let found = self.lights.all(controls).find(|(index, _)| is_meant(&controls[*index]));
        found.map(|(index, _)| self.lights.hold(index, aspect)).is_some()
    }
}

/// Whether a car may move into any lane beside it without another having to mind.
fn is_undisturbed(car: &Car, other: &Car) -> bool {
    let apart = DVec3::distance(car.body.placement.position, other.body.placement.position);
    apart > other.horizon() - other.distance || (apart > 9.0 && other.standing > 0.0)
}
