//! What plots run along: a road, a lane or a route, laid out on one axis.

use glam::{DVec2, DVec3};
use roadlens_geometry::{SharedSort, Tolerance, polyline};
use roadlens_network::{DirectedLane, Item, LaneId, Network, RoadId, SectionId};

use crate::Queries;

/// Chords this fine are within a ten-thousandth of their arcs' length.
pub(crate) const LENGTH_TOLERANCE: Tolerance = Tolerance { distance: 0.05, heading: 0.02 };

#[derive(Debug)]
pub(crate) enum Line {
    /// A road comes with its sections, in order of s.
    Road(RoadId, Vec<SectionId>),
    Lane(DirectedLane),
}

/// A stretch of one line.
#[derive(Debug)]
pub(crate) struct Leg {
    pub line: Line,
    /// The leg starts and ends at these s, which fall where a route runs against s.
    pub stations: [f64; 2],
    /// These are the same two places on the axis.
    pub span: [f64; 2],
}

/// Carries a value from one interval to another, exactly at the ends and where the two are the same.
fn carry(value: f64, from: [f64; 2], to: [f64; 2]) -> f64 {
    let fraction = (value - from[0]) / (from[1] - from[0]);
    match fraction {
        1.0.. => to[1],
        0.0..1.0 if from == to => value,
        0.0..1.0 => to[0] + (to[1] - to[0]) * fraction,
        _ => to[0],
    }
}

impl Leg {
    pub fn is_reversed(&self) -> bool {
        self.stations[1] < self.stations[0]
    }

    pub fn s(&self, at: f64) -> f64 {
        carry(at, self.span, self.stations)
    }

    pub fn at(&self, s: f64) -> f64 {
        carry(s, self.stations, self.span)
    }

    pub fn holds(&self, s: f64) -> bool {
        (self.stations[0].min(self.stations[1])..=self.stations[0].max(self.stations[1])).contains(&s)
    }

    pub fn name(&self, network: &Network) -> String {
        match self.line {
            Line::Road(road, _) => network.item_name(Item::Road(road)),
            Line::Lane(directed_lane) => network.directed_lane_name(directed_lane),
        }
    }
}

/// The axis of a road or lane is its s. That of a route is the distance driven.
#[derive(Debug)]
pub struct ProfilePath {
    /// The legs are in order along the axis. There is at least one.
    pub(crate) legs: Vec<Leg>,
}

pub(crate) fn centre_length(network: &Network, lane: LaneId, tolerance: Tolerance) -> f64 {
    polyline::length(&network.centre_line(lane, tolerance))
}

/// Gives the sections of a road's permanent lanes, in order of s.
pub(crate) fn road_sections(network: &Network, road: RoadId) -> Vec<SectionId> {
    let parts = network[road]
        .lanes
        .iter()
        .map(|lane| &network[*lane])
        .filter(|lane| !lane.is_temporary())
        .flat_map(|lane| &lane.parts);
    let mut sections: Vec<_> = parts.map(|(section, _)| *section).collect();
    sections.order();
    sections.dedup();
    sections
}

/// Gives the lanes from right to left. There are none where a road has a stretch without lanes.
pub(crate) fn lanes_at<'a>(network: &'a Network, sections: &[SectionId], s: f64) -> &'a [LaneId] {
    let reached = &sections[..sections.partition_point(|section| network[*section].range()[0] <= s)];
    reached.last().filter(|section| s <= network[**section].range()[1]).map_or(&[], |section| &network[*section].lanes)
}

impl ProfilePath {
    /// Gives nothing where the name is not that of a road or lane.
    pub fn along(map: &Queries, name: &str) -> Option<Self> {
        let network = &map.network;
        let (line, range) = match (network.find_directed_lane(name), network.find_item(name)?) {
            (Some(directed_lane), _) => (Line::Lane(directed_lane), network[directed_lane.lane].range),
            (_, Item::Road(road)) => (Line::Road(road, road_sections(network, road)), [0.0, network[road].length]),
            _ => return None,
        };
        Some(Self { legs: vec![Leg { line, stations: range, span: range }] })
    }

    /// Lanes side by side, between which the route changes, share their length out between them.
    pub fn of_route(map: &Queries, lanes: &[String]) -> Option<Self> {
        let network = &map.network;
        let directed_lanes: Vec<_> =
            lanes.iter().map(|name| network.find_directed_lane(name)).collect::<Option<_>>()?;
        let (mut legs, mut driven) = (Vec::new(), 0.0);
        let mut ranges = network.driven_ranges(&directed_lanes).into_iter();
        for abreast in directed_lanes.chunk_by(|a, b| network.transition(*a, *b).is_none()) {
            let count = abreast.len() as f64;
            for ((index, directed_lane), whole) in abreast.iter().enumerate().zip(&mut ranges) {
                let stations = [index, index + 1].map(|passed| carry(passed as f64, [0.0, count], whole));
                let fraction =
                    Some((whole[1] - whole[0]).abs() / network[directed_lane.lane].length()).filter(|it| *it < 1.0);
                let length = centre_length(network, directed_lane.lane, LENGTH_TOLERANCE) * fraction.unwrap_or(1.0);
                let span = [driven, driven + length / count];
                driven = span[1];
                legs.push(Leg { line: Line::Lane(*directed_lane), stations, span });
            }
        }
        (!legs.is_empty()).then_some(Self { legs })
    }

    pub fn extent(&self) -> [f64; 2] {
        [self.legs[0].span[0], self.legs[self.legs.len() - 1].span[1]]
    }

    pub(crate) fn leg_at(&self, at: f64) -> &Leg {
        &self.legs[self.legs.partition_point(|leg| leg.span[0] <= at).saturating_sub(1)]
    }

    /// Gives the place on the axis that a position lies beside.
    pub fn nearest(&self, map: &Queries, position: DVec2) -> f64 {
        const PROBES: usize = 256;
        let miss = |at: &f64| {
            let leg = self.leg_at(*at);
            DVec3::from(leg.reading(&map.network, *at, leg.s(*at)).position).truncate().distance(position)
        };
        let [start, end] = self.extent();
        let (mut best, mut reach) = (start.midpoint(end), (end - start) / 2.0);
        for _ in 0..6 {
            let probes = (0..=PROBES).map(|probe| best + reach * (2.0 * probe as f64 / PROBES as f64 - 1.0));
            let probes = probes.map(|at| at.min(end).max(start)).map(|at| (at, miss(&at)));
            best = probes.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(best, |(at, _)| at);
            reach *= 2.0 / PROBES as f64;
        }
        best
    }

    /// Gives the place on the axis for a place on a lane, unless the lane is no part of the path.
    pub fn place_of(&self, map: &Queries, lane: &str, s: f64) -> Option<f64> {
        let lane = map.network.find_directed_lane(lane)?.lane;
        let is_on = |leg: &&Leg| match leg.line {
            Line::Road(road, _) => map.network[lane].road == Some(road),
            Line::Lane(directed_lane) => directed_lane.lane == lane,
        };
        self.legs.iter().filter(is_on).min_by_key(|leg| !leg.holds(s)).map(|leg| leg.at(s))
    }
}
