//! What a drive says of itself.

use glam::DVec3;
use roadlens_network::{Control, IndexedNetwork, Item};
use roadlens_sim::{Light, Trip, Vehicle};
use serde::Serialize;

use crate::{Drive, LightColour};

/// A trip's two lengths may differ by this fraction.
const TOLERATED: f64 = 0.01;

/// The ego after one step.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CarStatus {
    /// The id changes when the car is moved to a new start.
    pub id: u32,
    /// The placement is a position, and then a rotation as a quaternion.
    pub placement: [f64; 7],
    /// The lane comes with s and t. A car that is off the lanes has none.
    pub lane: Option<(String, f64, f64)>,
    pub road_name: String,
    pub speed: f64,
    pub yaw_rate: f64,
    pub stop_reason: Option<String>,
    pub has_arrived: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TraceRow {
    pub time: f64,
    pub vehicle: u32,
    pub lane: String,
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub heading: f64,
    pub speed: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LightStatus {
    pub signal: String,
    /// These are the names by which the signal and its heads are selected.
    pub names: Vec<String>,
    pub colour: LightColour,
    pub is_held: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Extreme {
    /// The size is a jump's length or a curve's radius, in metres.
    pub size: f64,
    pub position: [f64; 3],
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TripReport {
    pub lanes: Vec<String>,
    pub roads: Vec<String>,
    /// The car stands at the end of its way after this many seconds.
    pub duration: f64,
    pub distance: f64,
    pub map_length: f64,
    pub lengths_differ: bool,
    pub largest_jump: Option<Extreme>,
    pub sharpest_curve: Option<Extreme>,
}

impl Drive {
    /// Gives nothing while the ego waits for room to start again.
    pub fn ego(&self, network: &IndexedNetwork) -> Option<CarStatus> {
        let Vehicle { id, body, lane, dead_end, has_arrived } = self.simulation.ego(network)?;
        let road = lane.and_then(|(directed_lane, _)| network[directed_lane.lane].road);
        let lane = lane.map(|(directed_lane, [s, t])| (network.directed_lane_name(directed_lane), s, t));
        let reason = dead_end.zip(lane.as_ref());
        Some(CarStatus {
            id,
            placement: body.placement.to_array(),
            road_name: road.map(|road| network[road].name.clone()).unwrap_or_default(),
            speed: body.speed,
            yaw_rate: body.speed * body.curvature,
            stop_reason: reason.map(|(why, (lane, ..))| format!("Lane {lane} ends and {}.", why.describe(network))),
            has_arrived,
            lane,
        })
    }

    /// Gives a row for every car as it is now, starting with the ego.
    pub fn trace<'a>(&'a self, network: &'a IndexedNetwork) -> impl Iterator<Item = TraceRow> + 'a {
        let time = self.time();
        let vehicles = self.simulation.ego(network).into_iter().chain(self.simulation.traffic(network));
        vehicles.map(move |Vehicle { id, body, lane, .. }| {
            let (DVec3 { x, y, z }, heading) = (body.placement.position, body.placement.heading());
            let lane = lane.map(|(directed_lane, _)| network.directed_lane_name(directed_lane)).unwrap_or_default();
            TraceRow { time, vehicle: id, lane, x, y, z, heading, speed: body.speed }
        })
    }

    pub fn pedestrians(&self) -> impl Iterator<Item = DVec3> {
        self.simulation.pedestrians().map(|pedestrian| pedestrian.placement.position)
    }

    /// Gives the lights that govern cars, always in the same order.
    pub fn lights(&self, network: &IndexedNetwork) -> Vec<LightStatus> {
        let describe = |(control, light): (&Control, Light)| {
            let items = control.objects.iter().map(|head| Item::Object(*head)).chain([Item::Signal(light.signal)]);
            LightStatus {
                signal: network[light.signal].name.clone(),
                names: items.map(|item| network.item_name(item)).collect(),
                colour: LightColour::ALL[light.aspect as usize],
                is_held: light.is_overridden,
            }
        };
        self.simulation.lights().map(describe).collect()
    }

    /// Gives a number for each of [`Self::lights`]: red, amber or green, from 0.
    pub fn aspects(&self) -> Vec<u8> {
        self.simulation.lights().map(|(_, light)| light.aspect as u8).collect()
    }

    /// Reports the ego's trip since it last started.
    pub fn trip(&self, network: &IndexedNetwork) -> TripReport {
        TripReport::new(network, self.simulation.trip())
    }
}

impl TripReport {
    pub(crate) fn new(network: &IndexedNetwork, trip: &Trip) -> Self {
        let mut roads: Vec<_> =
            trip.directed_lanes.iter().filter_map(|directed_lane| network[directed_lane.lane].road).collect();
        roads.dedup();
        Self {
            lanes: trip.directed_lanes.iter().map(|directed_lane| network.directed_lane_name(*directed_lane)).collect(),
            roads: roads.into_iter().map(|road| network[road].id.clone()).collect(),
            duration: (trip.duration * 1e6).round() / 1e6,
            distance: trip.driven,
            map_length: trip.on_map,
            lengths_differ: (trip.driven - trip.on_map).abs() > TOLERATED * trip.on_map,
            largest_jump: trip.largest_jump.map(|(size, at)| Extreme { size, position: at.into() }),
            sharpest_curve: trip.sharpest_curve.map(|(bend, at)| Extreme { size: 1.0 / bend, position: at.into() }),
        }
    }
}
