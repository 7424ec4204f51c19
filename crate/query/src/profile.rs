//! Values along a road, lane or route, from the exact model.

use std::f64::consts::PI;

use glam::DVec2;
use roadlens_geometry::{SharedSort, Station, principal};
use roadlens_network::{DirectedLane, LaneId, Network, RoadId};
use serde::Serialize;

use crate::{
    Queries,
    profile_path::{Leg, Line, ProfilePath, lanes_at},
};

/// There is about one step for each pixel of a plot.
const EVEN_STEPS: usize = 1000;
/// More boundaries could not be told apart. A narrower range has them.
const MAX_BOUNDARIES: usize = 1000;
const GROUND_STEP: f64 = 0.05;

/// The values at one place. Signs go by the direction of the axis.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// This is the place on the axis.
    pub at: f64,
    /// These are the road or lane, and the s on it.
    pub id: String,
    pub s: f64,
    pub position: [f64; 3],
    pub heading: f64,
    /// The curvature is that of the lane's centre, or of a road's reference line.
    pub curvature: f64,
    /// This is given beside a lane that has a reference line.
    pub reference_curvature: Option<f64>,
    pub width: f64,
    pub slope: f64,
    pub banking: f64,
    /// A road has the highest limit of its lanes for cars.
    pub speed_limit: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Boundary {
    pub at: f64,
    /// These are the kinds of record that start here.
    pub records: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Profile {
    /// The whole path has this extent.
    pub extent: [f64; 2],
    /// The readings are in order. At a boundary there are two, one for each side.
    pub readings: Vec<Reading>,
    /// The boundaries are left out where the range has too many.
    pub boundaries: Option<Vec<Boundary>>,
}

fn road_reading(network: &Network, road: RoadId, lanes: &[LaneId], s: f64) -> Reading {
    let reference_line = &network[road].reference_line;
    let station = Station::within(s, [0.0, network[road].length]);
    let pose = reference_line.pose(station);
    let ground_slope = reference_line.ground.as_ref().map_or(0.0, |ground| {
        let step = DVec2::from_angle(pose.heading) * GROUND_STEP;
        (ground.height(pose.position + step) - ground.height(pose.position - step)) / (2.0 * GROUND_STEP)
    });
    let edge = |lane: Option<&LaneId>, across| lane.map_or(0.0, |lane| network.coordinates(*lane, s, across)[1]);
    let for_cars = lanes.iter().map(|lane| &network[*lane]).filter(|lane| lane.is_drivable());
    Reading {
        at: s,
        id: String::new(),
        s,
        position: reference_line.point(station, 0.0).into(),
        heading: pose.heading,
        curvature: pose.curvature,
        reference_curvature: None,
        width: edge(lanes.last(), 1.0) - edge(lanes.first(), 0.0),
        slope: reference_line.elevation.at(station).map_or(0.0, |(cubic, ds)| cubic.derivative().value(ds))
            + ground_slope,
        banking: reference_line.roll.value(station),
        speed_limit: for_cars.filter_map(|lane| lane.speed_limit(s)).reduce(f64::max),
    }
}

fn lane_reading(network: &Network, DirectedLane { lane, entry }: DirectedLane, s: f64, sign: f64) -> Reading {
    let measure = network.measure(lane, s, 0.5);
    Reading {
        at: s,
        id: String::new(),
        s,
        position: measure.centre.into(),
        heading: measure.centre_heading + if sign < 0.0 { PI } else { 0.0 },
        curvature: measure.centre_curvature * sign,
        reference_curvature: measure.reference.map(|pose| pose.curvature * sign),
        width: measure.width,
        slope: measure.slope * sign,
        banking: measure.banking * sign,
        speed_limit: network[lane].speed_limit_from(entry, s),
    }
}

impl Leg {
    pub(crate) fn reading(&self, network: &Network, at: f64, s: f64) -> Reading {
        let reading = match &self.line {
            Line::Road(road, sections) => road_reading(network, *road, lanes_at(network, sections, s), s),
            Line::Lane(directed_lane) => {
                lane_reading(network, *directed_lane, s, if self.is_reversed() { -1.0 } else { 1.0 })
            }
        };
        Reading { at, id: self.name(network), heading: principal(reading.heading), ..reading }
    }

    /// Gives the starts of records inside the leg, by s.
    fn record_starts(&self, network: &Network) -> Vec<(f64, &'static str)> {
        let (parts, lanes): (Vec<_>, _) = match &self.line {
            Line::Road(road, sections) => {
                (sections.iter().map(|section| (*section, None)).collect(), &network[*road].lanes[..])
            }
            Line::Lane(directed_lane) => (
                network[directed_lane.lane].parts.iter().map(|(section, slot)| (*section, Some(*slot))).collect(),
                std::slice::from_ref(&directed_lane.lane),
            ),
        };
        let shapes = parts.into_iter().flat_map(|(section, slot)| {
            let start = (network[section].range()[0], "lane section");
            network[section].record_starts(slot).into_iter().chain([start])
        });
        let limits = lanes.iter().flat_map(|lane| network[*lane].speed_changes());
        let starts = shapes.chain(limits.map(|s| (s, "speed limit")));
        starts.filter(|(s, _)| self.holds(*s) && !self.stations.contains(s)).collect()
    }
}

/// A boundary, with the leg and the s on each side of it.
type Break<'a> = (Boundary, [(&'a Leg, f64); 2]);

impl ProfilePath {
    fn breaks(&self, network: &Network, [from, to]: [f64; 2]) -> Vec<Break<'_>> {
        let mut breaks: Vec<Break> = Vec::new();
        for (index, leg) in self.legs.iter().enumerate().filter(|(_, leg)| leg.span[0] < to && leg.span[1] > from) {
            if let Some(before) = self.legs[..index].last() {
                let sides = [(before, before.stations[1]), (leg, leg.stations[0])];
                breaks.push((Boundary { at: leg.span[0], records: vec!["lane"] }, sides));
            }
            let mut starts = leg.record_starts(network);
            starts.order_by(|a, b| leg.at(a.0).total_cmp(&leg.at(b.0)).then(a.1.cmp(b.1)));
            starts.dedup();
            for together in starts.chunk_by(|a, b| a.0 == b.0) {
                let s = together[0].0;
                let sides = if leg.is_reversed() { [s, s.next_down()] } else { [s.next_down(), s] };
                let records = together.iter().map(|(_, name)| *name).collect();
                breaks.push((Boundary { at: leg.at(s), records }, sides.map(|s| (leg, s))));
            }
        }
        breaks.retain(|(boundary, _)| from < boundary.at && boundary.at < to);
        breaks
    }

    /// Gives the profile of a part of the axis, or of all of it.
    pub fn profile(&self, map: &Queries, range: Option<[f64; 2]>) -> Profile {
        let (network, extent) = (&map.network, self.extent());
        let held = range.map(|range| range.map(|at| at.min(extent[1]).max(extent[0])));
        let [from, to] = held.filter(|[from, to]| from < to).unwrap_or(extent);
        let breaks = Some(self.breaks(network, [from, to])).filter(|breaks| breaks.len() <= MAX_BOUNDARIES);
        let known = breaks.as_deref().unwrap_or_default();
        let steps = if from < to { EVEN_STEPS } else { 0 };
        let even = (0..steps).map(|step| from + (to - from) * step as f64 / steps as f64).chain([to]);
        let even = even.filter(|at| known.binary_search_by(|(boundary, _)| boundary.at.total_cmp(at)).is_err());
        let even = even.map(|at| self.leg_at(at).reading(network, at, self.leg_at(at).s(at)));
        let sides = known.iter().flat_map(|(edge, sides)| sides.map(|(leg, s)| leg.reading(network, edge.at, s)));
        let mut readings: Vec<_> = even.chain(sides).collect();
        readings.order_by(|a, b| a.at.total_cmp(&b.at));
        let boundaries = breaks.map(|breaks| breaks.into_iter().map(|(boundary, _)| boundary).collect());
        Profile { extent, readings, boundaries }
    }
}
