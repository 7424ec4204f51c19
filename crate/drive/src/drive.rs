//! A simulation on an open map, by the names of its lanes and signals.

use roadlens_network::{Control, DirectedLane, IndexedNetwork, Item, NameError};
use roadlens_sim::{Aspect, Pedals, Setup, Simulation};
use serde::{Deserialize, Serialize};

const MAX_VEHICLES: usize = 10_000;
const MAX_PEDESTRIANS: usize = 10_000;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DriveOptions {
    pub seed: u32,
    /// The count includes the ego.
    pub vehicles: usize,
    pub pedestrians: usize,
    /// The ego starts on the first of these lanes, and drives to the second.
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
    #[error("a drive has 1 to {MAX_VEHICLES} cars, and up to {MAX_PEDESTRIANS} pedestrians")]
    TooMany,
    #[error("lane {lane} {why}")]
    ClosedToCars { lane: String, why: String },
    #[error("the map has no light \"{0}\" that governs cars")]
    NoLight(String),
    #[error(transparent)]
    Name(#[from] NameError),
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
    /// The colours are in the order of [`Aspect`].
    pub(crate) const ALL: [Self; 3] = [Self::Red, Self::Amber, Self::Green];
}

/// The same options give the same drive.
#[derive(Clone)]
pub struct Drive {
    pub(crate) simulation: Simulation,
    /// The pedals are set while the user drives the ego.
    pub pedals: Option<Pedals>,
}

fn lane_for_cars(network: &IndexedNetwork, name: &str) -> Result<DirectedLane, DriveError> {
    let directed_lane = network.require_lane(name)?;
    let lane = &network[directed_lane.lane];
    let refusal = || DriveError::ClosedToCars { lane: name.into(), why: network.why_closed_to_cars(lane) };
    if lane.is_drivable() { Ok(directed_lane) } else { Err(refusal()) }
}

impl Drive {
    pub fn new(network: &IndexedNetwork, options: &DriveOptions) -> Result<Self, DriveError> {
        let &DriveOptions { seed, vehicles, pedestrians, ref from, ref to } = options;
        if !(1..=MAX_VEHICLES).contains(&vehicles) || pedestrians > MAX_PEDESTRIANS {
            return Err(DriveError::TooMany);
        }
        let [start, goal] = [from, to].map(|name| name.as_deref().map(|name| lane_for_cars(network, name)).transpose());
        let (start, name) = (start?, |directed_lane| network.directed_lane_name(directed_lane));
        let route = start.zip(goal?).map(|(start, goal)| {
            let route = network.router().route(start, goal).map(|route| route.directed_lanes);
            route.ok_or_else(|| DriveError::NoRoute(name(start), name(goal)))
        });
        let setup = Setup { seed: seed.into(), vehicles, pedestrians, start, route: route.transpose()? };
        let simulation = Simulation::new(network, setup).ok_or(DriveError::NoLane)?;
        Ok(Self { simulation, pedals: None })
    }

    pub fn time(&self) -> f64 {
        self.simulation.time()
    }

    /// Counts the steps that the drive has made.
    pub fn tick(&self) -> u64 {
        self.simulation.tick()
    }

    pub fn step(&mut self, network: &IndexedNetwork) {
        self.simulation.steer(network, self.pedals.map(|pedals| (pedals, network.lane_index())));
        self.simulation.step(network);
    }

    /// Counts the cars that were taken off the map because they had stood for minutes.
    pub fn removed_count(&self) -> usize {
        self.simulation.removed_count()
    }

    /// Holds a light at a colour, or gives it back to its cycle.
    pub fn set_light(
        &mut self,
        network: &IndexedNetwork,
        name: &str,
        colour: Option<LightColour>,
    ) -> Result<(), DriveError> {
        let aspect = colour.map(|colour| [Aspect::Red, Aspect::Amber, Aspect::Green][colour as usize]);
        let is_held = self.simulation.hold_light(is_named(network, name), aspect);
        if is_held { Ok(()) } else { Err(DriveError::NoLight(name.into())) }
    }
}

/// A light is named as a signal, by its id, or by a head.
fn is_named(network: &IndexedNetwork, name: &str) -> impl Fn(&Control) -> bool {
    let item = network.find_signal(name).map(Item::Signal).or_else(|| network.find_item(name));
    move |control| match item {
        Some(Item::Signal(signal)) => control.signal == signal,
        Some(Item::Object(object)) => control.objects.contains(&object),
        _ => false,
    }
}
