use std::collections::HashMap;

use glam::DVec3;
use roadlens_geometry::Station;
use roadlens_network::{Network, RoadId};

use crate::Map;

/// Stations that were printed with fewer digits than the road's length still count as its end.
const OVERSHOOT: f64 = 1e-6;

/// A lane's centre, with the heading and curvature of the reference line beside it.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub t: f64,
    pub width: f64,
    pub position: DVec3,
    pub heading: f64,
    pub curvature: f64,
}

/// Answers queries by road, s and lane id.
pub struct Sampler<'a> {
    network: &'a Network,
    roads: HashMap<&'a str, RoadId>,
}

impl Map {
    pub fn sampler(&self) -> Sampler<'_> {
        let network = &self.network;
        Sampler { network, roads: network.road_ids().map(|road| (network[road].id.as_str(), road)).collect() }
    }
}

impl Sampler<'_> {
    /// Lane 0 is the line from which lanes are stacked.
    pub fn sample(&self, road: &str, s: f64, lane: i32) -> Option<Sample> {
        // Spreadsheets write the id 7 as 7.0.
        let id = *self.roads.get(road).or_else(|| self.roads.get(road.strip_suffix(".0")?))?;
        let road = &self.network[id];
        let station =
            (-OVERSHOOT..=road.length + OVERSHOOT).contains(&s).then(|| Station::within(s, [0.0, road.length]))?;
        let (t, width, position) = if lane == 0 {
            let t = road.spine.lane_offset.value(station);
            (t, 0.0, road.spine.point(station, t))
        } else {
            let centre = self.network.measure(
                roadlens_opendrive::lane_at(self.network, id, station.s(), lane)?,
                station.s(),
                0.5,
            );
            (centre.t, centre.width, centre.position)
        };
        let reference = road.spine.pose(station);
        Some(Sample {
            t,
            width,
            position,
            heading: crate::inspect::principal(reference.heading),
            curvature: reference.curvature,
        })
    }
}
