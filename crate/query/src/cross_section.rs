//! The lanes side by side at one place on a profile path.

use glam::{DVec2, DVec3};
use roadlens_geometry::SharedSort;
use roadlens_network::{End, LaneId, Network, Side};
use serde::Serialize;

use crate::{
    ProfilePath, Queries, Reading,
    profile_path::{Line, lanes_at},
};

/// This many steps show a crown or a gutter.
const STEPS_ACROSS: usize = 8;
/// Lanes between polylines are in no section together, so their neighbours are looked for this far beyond the edge.
const PROBE_DISTANCE: f64 = 0.25;
const HIGHEST_STEP: f64 = 0.5;
/// This is the cosine of the widest angle between neighbours.
const PARALLEL: f64 = 0.9;
const MAX_NEIGHBOURS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Traffic {
    Away,
    Toward,
    Both,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CutLane {
    pub id: String,
    /// This is its id within the section.
    pub label: String,
    pub type_name: String,
    pub width: f64,
    /// The direction is for one who looks along the axis. A lane without cars has none.
    pub traffic: Option<Traffic>,
    pub is_on_path: bool,
    /// The points are from left to right. Each has the distance in plan to the right of the reading's position, and the
    /// height above it.
    pub surface: Vec<[f64; 2]>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CrossSection {
    pub reading: Reading,
    /// The lanes are from left to right, looking along the axis.
    pub lanes: Vec<CutLane>,
    /// These are the ends of the cut, on the map.
    pub ends: [[f64; 3]; 2],
}

/// Gives the direction in which the cut is looked at.
fn normal(network: &Network, lane: LaneId, s: f64) -> DVec2 {
    let measure = network.measure(lane, s, 0.5);
    DVec2::from_angle(measure.reference.map_or(measure.centre_heading, |pose| pose.heading))
}

/// Gives the lanes that lie along one side of a lane, nearest first, each with its s.
fn neighbours(map: &Queries, start: (LaneId, f64), side: Side) -> Vec<(LaneId, f64)> {
    let network = &map.network;
    let ahead = normal(network, start.0, start.1);
    let outward = (ahead.perp() * side.sign()).extend(0.0);
    let mut found = vec![start];
    while found.len() <= MAX_NEIGHBOURS {
        let (lane, s) = found[found.len() - 1];
        let [a, b] = network.edges(lane, s);
        let edge = if (b - a).dot(outward) > 0.0 { b } else { a };
        let hits = map
            .network
            .lane_index()
            .beneath(network, edge + outward * PROBE_DISTANCE + DVec3::Z * HIGHEST_STEP)
            .into_iter();
        let hits = hits.filter(|hit| hit.distance < 2.0 * HIGHEST_STEP && found.iter().all(|seen| seen.0 != hit.lane));
        // In a junction the probe also meets the middle of lanes that only overlap this one.
        let hits = hits.filter(|hit| {
            let inset = hit.across.min(1.0 - hit.across) * network.measure(hit.lane, hit.s, 0.5).width;
            inset < 2.0 * PROBE_DISTANCE && normal(network, hit.lane, hit.s).dot(ahead).abs() > PARALLEL
        });
        let Some(next) = hits.min_by_key(|hit| (network[hit.lane].kind, hit.lane)) else { break };
        found.push((next.lane, next.s));
    }
    found.split_off(1)
}

fn beside(map: &Queries, lane: LaneId, s: f64) -> Vec<(LaneId, f64)> {
    let network = &map.network;
    if network[lane].road.is_none() {
        return Side::BOTH.into_iter().flat_map(|side| neighbours(map, (lane, s), side)).chain([(lane, s)]).collect();
    }
    let sections: Vec<_> = network[lane].parts.iter().map(|(section, _)| *section).collect();
    lanes_at(network, &sections, s).iter().map(|lane| (*lane, s)).collect()
}

impl ProfilePath {
    pub fn cross_section(&self, map: &Queries, at: f64) -> CrossSection {
        let (network, [start, end]) = (&map.network, self.extent());
        let at = at.min(end).max(start);
        let leg = self.leg_at(at);
        let s = leg.s(at);
        let reading = leg.reading(network, at, s);
        let (places, own, ahead) = match &leg.line {
            Line::Road(_, sections) => {
                let places = lanes_at(network, sections, s).iter().map(|lane| (*lane, s)).collect();
                (places, None, DVec2::from_angle(reading.heading))
            }
            Line::Lane(directed_lane) => {
                let ahead = normal(network, directed_lane.lane, s) * if leg.is_reversed() { -1.0 } else { 1.0 };
                (beside(map, directed_lane.lane, s), Some(directed_lane.lane), ahead)
            }
        };
        let (origin, right) = (DVec3::from(reading.position), -ahead.perp().extend(0.0));
        let cut = |(id, s): (LaneId, f64)| {
            let (lane, has_s_ahead) = (&network[id], normal(network, id, s).dot(ahead) > 0.0);
            let surface = (0..=STEPS_ACROSS).map(|step| {
                let fraction = step as f64 / STEPS_ACROSS as f64;
                let point =
                    network.measure(id, s, if has_s_ahead { 1.0 - fraction } else { fraction }).position - origin;
                [point.dot(right), point.z]
            });
            let one_way = if (lane.entry == End::Start) == has_s_ahead { Traffic::Away } else { Traffic::Toward };
            CutLane {
                id: lane.name.clone(),
                label: lane.label(),
                type_name: lane.type_name.clone(),
                width: network.measure(id, s, 0.5).width,
                traffic: lane.is_drivable().then_some(if lane.is_two_way() { Traffic::Both } else { one_way }),
                is_on_path: own == Some(id),
                surface: surface.collect(),
            }
        };
        let mut lanes: Vec<_> = places.into_iter().map(cut).collect();
        lanes.order_by(|a, b| a.surface[STEPS_ACROSS / 2][0].total_cmp(&b.surface[STEPS_ACROSS / 2][0]));
        let outermost =
            [lanes.first().map(|lane| lane.surface[0]), lanes.last().map(|lane| lane.surface[STEPS_ACROSS])];
        let ends = outermost.map(|point| point.unwrap_or_default()).map(|[x, z]| origin + right * x + DVec3::Z * z);
        CrossSection { reading, lanes, ends: ends.map(Into::into) }
    }
}
