//! The car that the user watches: its trip, its way ahead, and driving it by hand.

use glam::DVec3;
use roadlens_network::{LaneIndex, Network};

use super::{Simulation, Vehicle, fleet::Fleet, planner};
use crate::{
    Pedals, Trip,
    car::Car,
    lane_cache::Context,
    manual::Manual,
    occupancy::{Claim, Occupancy, Occupant},
    path::{PathEnd, Planner},
};

/// A car that is driven by hand claims its way this many seconds ahead.
const NOTICE: f64 = 2.0;

#[derive(Clone, Default)]
pub struct Ego {
    trip: Trip,
    /// The trip belongs to the car with this id.
    id: u32,
    manual: Option<Manual>,
}

impl Ego {
    pub fn begin(&mut self, fleet: &Fleet) {
        fleet.ego().iter().for_each(|car| self.trip.enter(car.path.leg_at(car.distance).directed_lane));
    }

    /// `before` is the distance and position from which the ego has just moved.
    pub fn record(&mut self, context: Context, fleet: &Fleet, before: Option<(f64, DVec3)>) {
        let Some((car, (distance, position))) = fleet.ego().zip(before) else { return };
        if std::mem::replace(&mut self.id, car.id) != car.id {
            self.trip = Trip::default();
        }
        if fleet.is_at_end(car) && car.path.finish != Some(PathEnd::Change) && car.distance == distance {
            return;
        }
        self.trip.add_move([position, car.body.placement.position], car.path.curvature(car.distance));
        self.trip.add_stretch(context, car, distance);
    }

    /// Others follow a car that is driven by hand, and keep out of the conflicts that it is about to enter.
    pub fn announce(&self, context: Context, occupancy: &mut Occupancy) {
        let Some(Manual { id, body, place: Some((directed_lane, _)), .. }) = self.manual else { return };
        if !context.network[directed_lane.lane].is_drivable() {
            return;
        }
        let (at, speed) = (context.centreline(directed_lane).nearest(body.placement.position), body.speed.max(0.0));
        occupancy.add(directed_lane, Occupant { car: id, at, speed, reach: f64::INFINITY, has_reservation: false });
        for conflict in context.conflicts(directed_lane) {
            let span = conflict.overlap.own;
            if span[0] <= at + speed * NOTICE {
                let claim = Claim {
                    car: id,
                    directed_lane,
                    against: conflict.other,
                    at,
                    span,
                    speed,
                    standing: 0.0,
                    reservation: Some(0),
                    is_minor: false,
                    will_wait_inside: false,
                };
                occupancy.add_claim(claim);
            }
        }
    }
}

impl Simulation {
    /// Returns `None` while the ego waits for room to start again.
    pub fn ego(&self, network: &Network) -> Option<Vehicle> {
        let Some(Manual { id, body, place, .. }) = self.ego.manual else {
            return Some(self.fleet.describe(Context { network, lane_cache: &self.lane_cache }, self.fleet.ego()?));
        };
        let lane = place.map(|(directed_lane, measure)| (directed_lane, [measure.s, measure.t]));
        Some(Vehicle { id, body, lane, dead_end: None, has_arrived: false })
    }

    pub fn trip(&self) -> &Trip {
        &self.ego.trip
    }

    /// Returns places `spacing` apart on the ego's way, up to `reach` ahead. Each has a number, a point, and the next
    /// metre's point. They stay where they are as the car passes.
    pub fn way_ahead(&self, spacing: f64, reach: f64) -> Vec<(u32, [DVec3; 2])> {
        let Some(car) = self.fleet.ego() else { return Vec::new() };
        let [first, last] = [car.distance + spacing, (car.distance + reach).min(car.path.last().end - 1.0)];
        let place = |number: u32| (number, [0.0, 1.0].map(|on| car.point(f64::from(number) * spacing + on)));
        ((first / spacing).ceil() as u32..=(last / spacing) as u32).map(place).collect()
    }

    /// With pedals, the user takes over the ego or goes on driving it, for one step. Without, it drives by itself
    /// again: from the lane that it is on if it can, and else from a new start.
    pub fn steer(&mut self, network: &Network, by_hand: Option<(Pedals, &LaneIndex)>) {
        let Some((pedals, index)) = by_hand else { return self.hand_back(network) };
        if self.fleet.ego().is_some() {
            let Car { id, body, .. } = self.fleet.cars.remove(0);
            (self.ego.manual, self.fleet.is_ego_manual) = (Some(Manual::new(id, body)), true);
        }
        let Ego { trip, manual: Some(manual), .. } = &mut self.ego else { return };
        let from = manual.body.placement.position;
        manual.pedals = pedals;
        manual.step(network, index);
        trip.add_move([from, manual.body.placement.position], manual.body.curvature);
        if let Some((directed_lane, _)) = manual.place {
            trip.enter(directed_lane);
            trip.on_map += from.distance(manual.body.placement.position);
        }
    }

    fn hand_back(&mut self, network: &Network) {
        let Some(Manual { body, place, .. }) = self.ego.manual.take() else { return };
        self.fleet.is_ego_manual = false;
        if let Some((directed_lane, _)) = place.filter(|(directed_lane, _)| network[directed_lane.lane].is_drivable()) {
            let start =
                (directed_lane, self.lane_cache.centreline(network, directed_lane).nearest(body.placement.position));
            self.fleet.start_ego(&mut planner!(self, network), &mut self.occupancy, start, self.fleet.usual_plan());
        }
    }
}
