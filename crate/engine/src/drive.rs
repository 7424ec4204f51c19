use roadlens_scene::Tile;
use roadlens_sim::{STEP, Vehicle};
use serde::Serialize;

use crate::Map;

/// The car after one step.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CarStatus {
    /// Position, then rotation as a quaternion.
    pub placement: [f64; 7],
    pub lane: String,
    pub road_name: String,
    pub s: f64,
    pub speed: f64,
    /// Changes when the car is moved to a new start.
    pub trip: u32,
    pub stop_reason: Option<String>,
}

/// Consecutive steps of a drive.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Journey {
    pub step_seconds: f64,
    pub steps: Vec<CarStatus>,
}

/// A car on one map. The same seed gives the same drive.
pub struct Drive(Vehicle);

impl Drive {
    /// Nothing on a map without a drivable lane.
    pub fn new(map: &Map, seed: u64) -> Option<Self> {
        Vehicle::new(&map.network, seed).map(Self)
    }

    pub fn car_model() -> Tile {
        roadlens_mesh::car_tile()
    }

    pub fn advance(&mut self, map: &Map, seconds: f64) -> Journey {
        let network = &map.network;
        let step = |_| {
            let state = self.0.step(network);
            let lane = network.course_name(state.course);
            CarStatus {
                placement: state.placement.to_array(),
                road_name: network[state.course.lane].road.map(|road| network[road].name.clone()).unwrap_or_default(),
                s: state.s,
                speed: state.speed,
                trip: state.trip,
                stop_reason: state.dead_end.map(|why| format!("Lane {lane} ends and {}.", why.describe(network))),
                lane,
            }
        };
        Journey { step_seconds: STEP, steps: (0..(seconds / STEP).round() as usize).map(step).collect() }
    }
}
