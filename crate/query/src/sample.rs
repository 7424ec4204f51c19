use std::collections::HashMap;

use glam::DVec3;
use roadlens_geometry::{Station, principal};
use roadlens_network::{Network, RoadId};
use roadlens_source::parse_number;

use crate::Queries;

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

/// Why a query names no place.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SampleError {
    #[error("the map has no road \"{0}\"")]
    NoRoad(String),
    #[error("the map has no road \"{0}\", and several whose ids are that number")]
    SeveralRoads(String),
    #[error("s={s} is not on road {road}, which runs from 0 to {length}")]
    OffRoad { road: String, s: f64, length: f64 },
    #[error("road {road} has no lane {lane} at s={s}")]
    NoLane { road: String, s: f64, lane: i32 },
}

/// Spreadsheets write the id 7 as 7.0 or 7,00, and the id 007 as 7. Beyond 15 digits they change the number.
fn whole_number(id: &str) -> Option<i64> {
    parse_number(id).filter(|number| number.fract() == 0.0 && number.abs() < 1e15).map(|number| number as i64)
}

/// Answers queries by road, s and lane id.
pub struct Sampler<'a> {
    network: &'a Network,
    roads: HashMap<&'a str, RoadId>,
    /// A number that several ids spell has no road.
    roads_by_number: HashMap<i64, Option<RoadId>>,
}

impl Queries {
    pub fn sampler(&self) -> Sampler<'_> {
        let network = &self.network;
        let roads: HashMap<_, _> = network.road_ids().map(|road| (network[road].id.as_str(), road)).collect();
        let mut roads_by_number = HashMap::new();
        for (number, road) in roads.iter().filter_map(|(id, road)| Some((whole_number(id)?, *road))) {
            roads_by_number.entry(number).and_modify(|known| *known = None).or_insert(Some(road));
        }
        Sampler { network, roads, roads_by_number }
    }
}

impl Sampler<'_> {
    fn road(&self, id: &str) -> Result<RoadId, SampleError> {
        if let Some(road) = self.roads.get(id) {
            return Ok(*road);
        }
        let spelt_otherwise = whole_number(id).and_then(|number| self.roads_by_number.get(&number));
        spelt_otherwise
            .ok_or_else(|| SampleError::NoRoad(id.into()))?
            .ok_or_else(|| SampleError::SeveralRoads(id.into()))
    }

    /// Gives a road's id as the map spells it.
    pub fn road_id(&self, id: &str) -> Option<&str> {
        self.road(id).ok().map(|road| self.network[road].id.as_str())
    }

    /// Lane 0 is the line from which lanes are stacked.
    pub fn sample(&self, road: &str, s: f64, lane: i32) -> Result<Sample, SampleError> {
        let id = self.road(road)?;
        let road = &self.network[id];
        if !(-OVERSHOOT..=road.length + OVERSHOOT).contains(&s) {
            return Err(SampleError::OffRoad { road: road.id.clone(), s, length: road.length });
        }
        let station = Station::within(s, [0.0, road.length]);
        let (t, width, position) = if lane == 0 {
            let t = road.reference_line.lane_offset.value(station);
            (t, 0.0, road.reference_line.point(station, t))
        } else {
            let found = self.network.lane_at(id, station.s(), lane);
            let found = found.ok_or_else(|| SampleError::NoLane { road: road.id.clone(), s, lane })?;
            let centre = self.network.measure(found, station.s(), 0.5);
            (centre.t, centre.width, centre.position)
        };
        let reference = road.reference_line.pose(station);
        Ok(Sample { t, width, position, heading: principal(reference.heading), curvature: reference.curvature })
    }
}
