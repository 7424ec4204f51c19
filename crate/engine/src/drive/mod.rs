//! A simulation on an open map, by the names of its lanes and signals.

mod actors;
mod buffered;
mod car_model;
mod glb_reader;
mod report;
mod survey;

use roadlens_network::{Control, DirectedLane, Item};
use roadlens_sim::{Aspect, Setup, Simulation};
pub use roadlens_sim::{Pedals, STEP};
use serde::{Deserialize, Serialize};

pub use self::{
    buffered::BufferedDrive,
    car_model::{CarModel, Fitting},
    glb_reader::MAX_MODEL_BYTES,
    report::{CarStatus, LightStatus, TraceRow, TripReport},
    survey::Survey,
};
use crate::Map;

const MAX_VEHICLES: usize = 10_000;
const MAX_PEDESTRIANS: usize = 10_000;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DriveOptions {
    pub seed: u32,
    /// The ego included.
    pub vehicles: usize,
    pub pedestrians: usize,
    /// The lane on which the ego starts, and the one that it drives to.
    pub from: Option<String>,
    pub to: Option<String>,
}

impl Default for DriveOptions {
    fn default() -> Self {
        Self { seed: 1, vehicles: 1, pedestrians: 0, from: None, to: None }
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DriveError {
    #[error("the map has no lane for a car")]
    NoLane,
    #[error("there is no route from {0} to {1}")]
    NoRoute(String, String),
    #[error("{0}")]
    Options(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum LightColour {
    Red,
    Amber,
    Green,
}

impl LightColour {
    /// In the order of [`Aspect`].
    const ALL: [Self; 3] = [Self::Red, Self::Amber, Self::Green];
}

/// The same options give the same drive.
#[derive(Clone)]
pub struct Drive {
    simulation: Simulation,
    /// While the user drives the ego.
    pub pedals: Option<Pedals>,
}

impl Map {
    fn lane_for_cars(&self, name: &str) -> Result<DirectedLane, DriveError> {
        let directed_lane = self.directed_lane(name).map_err(DriveError::Options)?;
        let lane = &self.network[directed_lane.lane];
        let refusal = || DriveError::Options(format!("lane {name} {}", self.network.why_closed_to_cars(lane)));
        if lane.is_drivable() { Ok(directed_lane) } else { Err(refusal()) }
    }
}

impl Drive {
    pub fn new(map: &Map, options: &DriveOptions) -> Result<Self, DriveError> {
        let &DriveOptions { seed, vehicles, pedestrians, ref from, ref to } = options;
        if !(1..=MAX_VEHICLES).contains(&vehicles) || pedestrians > MAX_PEDESTRIANS {
            let limits = format!("a drive has 1 to {MAX_VEHICLES} cars, and up to {MAX_PEDESTRIANS} pedestrians");
            return Err(DriveError::Options(limits));
        }
        let [start, goal] = [from, to].map(|name| name.as_deref().map(|name| map.lane_for_cars(name)).transpose());
        let (start, name) = (start?, |directed_lane| map.network.directed_lane_name(directed_lane));
        let route = start.zip(goal?).map(|(start, goal)| {
            let route = map.router().route(start, goal).ok_or_else(|| DriveError::NoRoute(name(start), name(goal)))?;
            Ok(route.directed_lanes)
        });
        let setup = Setup { seed: seed.into(), vehicles, pedestrians, start, route: route.transpose()? };
        let simulation = Simulation::new(&map.network, setup).ok_or(DriveError::NoLane)?;
        Ok(Self { simulation, pedals: None })
    }

    pub fn time(&self) -> f64 {
        self.simulation.time()
    }

    /// How many steps it has made.
    pub fn tick(&self) -> u64 {
        self.simulation.tick()
    }

    pub fn step(&mut self, map: &Map) {
        self.simulation.steer(&map.network, self.pedals.map(|pedals| (pedals, map.index())));
        self.simulation.step(&map.network);
    }

    /// How many cars were taken off the map because they had stood for minutes.
    pub fn towed(&self) -> usize {
        self.simulation.towed()
    }

    pub fn has_light(&self, map: &Map, name: &str) -> bool {
        let is_meant = is_named(map, name);
        self.simulation.lights().any(|(control, _)| is_meant(control))
    }

    /// Holds a light at a colour, or gives it back to its cycle.
    pub fn set_light(&mut self, map: &Map, name: &str, colour: Option<LightColour>) -> Result<(), String> {
        let aspect = colour.map(|colour| [Aspect::Red, Aspect::Amber, Aspect::Green][colour as usize]);
        let is_held = self.simulation.hold_light(is_named(map, name), aspect);
        if is_held { Ok(()) } else { Err(format!("the map has no light \"{name}\" that governs cars")) }
    }
}

/// A light is named as a signal, by its id, or by a head.
fn is_named(map: &Map, name: &str) -> impl Fn(&Control) -> bool {
    let item = map.network.find_item(&format!("signal:{name}")).or_else(|| map.network.find_item(name));
    move |control| match item {
        Some(Item::Signal(signal)) => control.signal == signal,
        Some(Item::Object(object)) => control.objects.contains(&object),
        _ => false,
    }
}
