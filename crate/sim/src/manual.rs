//! The ego, while the user drives it. It goes wherever it is steered, on the lanes or off them.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};
use roadlens_network::{DirectedLane, End, LaneIndex, Measure, Network};

use crate::{
    body::{Body, FULL_LOCK, placement},
    limits::{HALF_WHEELBASE, HARDEST_BRAKING, SPEEDS, STEP},
};

const THROTTLE: f64 = 3.5;
const COASTING: f64 = 0.8;
const FASTEST_BACKWARD: f64 = 5.0;
/// At speed the wheels turn only as far as this lateral acceleration allows.
const GRIP: f64 = 6.0;
/// The wheel turns by this multiple of full steering in a second.
const STEERING_RATE: f64 = 3.0;
/// A lane further above or below is another road.
const CLIMB: f64 = 1.5;

/// The driver's inputs, each from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pedals {
    pub forward: f64,
    pub left: f64,
}

#[derive(Clone)]
pub struct Manual {
    pub id: u32,
    pub body: Body,
    pub pedals: Pedals,
    /// This is the lane under its middle, in the direction in which it points if that is allowed.
    pub place: Option<(DirectedLane, Measure)>,
    wheel: f64,
}

impl Manual {
    pub fn new(id: u32, body: Body) -> Self {
        Self { id, body, pedals: Pedals::default(), place: None, wheel: 0.0 }
    }

    fn next_speed(&self) -> f64 {
        let (speed, pedal) = (self.body.speed, self.pedals.forward);
        let slowed = |braking: f64| speed - speed.clamp(-braking * STEP, braking * STEP);
        match pedal {
            0.0 => slowed(COASTING),
            _ if pedal * speed < 0.0 => slowed(HARDEST_BRAKING * pedal.abs()),
            _ => (speed + pedal * THROTTLE * STEP).clamp(-FASTEST_BACKWARD, SPEEDS[1]),
        }
    }

    pub fn step(&mut self, network: &Network, index: &LaneIndex) {
        let speed = self.next_speed();
        self.wheel += (self.pedals.left - self.wheel).clamp(-STEERING_RATE * STEP, STEERING_RATE * STEP);
        let curvature = self.wheel * (FULL_LOCK.tan() / (2.0 * HALF_WHEELBASE)).min(GRIP / (speed * speed));
        let ahead = DVec2::from_angle(self.body.placement.heading() + curvature * speed * STEP);
        let position = self.body.placement.position + ahead.extend(0.0) * speed * STEP;
        let hits = index.cast(network, position.with_z(position.z + CLIMB), DVec3::NEG_Z, 0.0);
        let places = hits.into_iter().filter(|hit| hit.distance < 2.0 * CLIMB).map(|hit| {
            let (lane, measure) = (&network[hit.lane], network.measure(hit.lane, hit.s, hit.across));
            let with_s = ahead.dot(DVec2::from_angle(measure.centre_heading)) >= 0.0;
            let entry = if !lane.is_two_way() {
                lane.entry
            } else if with_s {
                End::Start
            } else {
                End::End
            };
            (DirectedLane { lane: hit.lane, entry }, measure)
        });
        let fit = |(directed_lane, measure): &(DirectedLane, Measure)| {
            let travel = measure.centre_heading + if directed_lane.entry == End::Start { 0.0 } else { PI };
            ahead.dot(DVec2::from_angle(travel)) + if network[directed_lane.lane].is_drivable() { 2.0 } else { 0.0 }
        };
        self.place = places.max_by(|a, b| fit(a).total_cmp(&fit(b)));
        let (height, rise) = self.place.map_or((position.z, DVec2::ZERO), |(_, measure)| {
            let along = DVec2::from_angle(measure.centre_heading);
            (measure.position.z, along * measure.slope + along.perp() * measure.banking.tan())
        });
        let forward = ahead.extend(rise.dot(ahead)).normalize();
        self.body.step(placement(position.with_z(height), forward, rise.dot(ahead.perp()).atan()), speed);
        self.body.steering = (2.0 * HALF_WHEELBASE * curvature).atan();
    }
}
