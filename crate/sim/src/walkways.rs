//! The ways on which pedestrians walk, and the places where cars cross them.

use std::collections::HashMap;

use glam::{DVec2, DVec3};
use roadlens_geometry::{Tolerance, polyline};
use roadlens_network::{DirectedLane, LaneKind, Network};
use rstar::{RTree, primitives::GeomWithData};

use crate::{conflict::Footprint, lane_cache::Context};

/// Only ways that come this near to where the ego starts are walked, since each costs a search for cars' centrelines.
const NEIGHBOURHOOD: f64 = 400.0;
const MAX_WAYS: usize = 3000;
const LONGEST_WAY: f64 = 2000.0;
const TOLERANCE: Tolerance = Tolerance { distance: 0.05, heading: 0.2 };
const SAMPLE_SPACING: f64 = 0.4;
/// This gap is kept between a pedestrian's way and a car's margin.
const CAR_CLEARANCE: f64 = 0.35;
/// A narrower island between two lanes is no place to wait.
const REFUGE: f64 = 2.5;
/// The next way may be this far from the end of a pavement, and of a crosswalk.
const REACH: [f64; 2] = [0.6, 5.0];
const NARROWEST: f64 = 0.8;

#[derive(Clone)]
pub struct Way {
    /// The points are evenly spaced.
    points: Vec<DVec3>,
    pub length: f64,
    /// Each fork has the distance on this way, the other way, and the distance on that.
    pub forks: Vec<(f64, usize, f64)>,
    /// Each range is paired with its crossing's index.
    pub crossings: Vec<([f64; 2], usize)>,
    pub is_crosswalk: bool,
}

impl Way {
    fn new(line: &[DVec3], is_crosswalk: bool) -> Option<Self> {
        let length = Some(polyline::length(line)).filter(|length| (1e-3..LONGEST_WAY).contains(length))?;
        let count = (length / SAMPLE_SPACING).ceil() as usize;
        let points = (0..=count).map(|index| polyline::at_fraction(line, index as f64 / count as f64)).collect();
        Some(Self { points, length, forks: Vec::new(), crossings: Vec::new(), is_crosswalk })
    }

    fn distance_of(&self, point: usize) -> f64 {
        self.length * point as f64 / (self.points.len() - 1) as f64
    }

    /// Returns the point and the direction at a distance.
    pub fn at(&self, distance: f64) -> (DVec3, DVec2) {
        let place = distance / self.distance_of(1);
        let index = (place as usize).min(self.points.len() - 2);
        let [from, to] = [self.points[index], self.points[index + 1]];
        (from.lerp(to, place - index as f64), (to - from).truncate().normalize_or(DVec2::X))
    }

    pub fn crossing_at(&self, distance: f64) -> Option<usize> {
        self.crossings.iter().find(|([from, to], _)| (*from..=*to).contains(&distance)).map(|(_, index)| *index)
    }
}

/// A stretch of a way that cars drive over, as it is in one step.
#[derive(Clone, Default)]
pub struct Crossing {
    /// Each pedestrian on the crossing has here the part of the way that they have yet to leave.
    pub pedestrians: Vec<[f64; 2]>,
    pub is_awaited: bool,
    /// A car has been allowed over the crossing.
    pub is_barred: bool,
    /// A car will be allowed over it, once the pedestrians in its way have gone.
    pub is_wanted: bool,
}

/// The place where one directed lane runs over a crossing.
#[derive(Clone, Copy)]
pub struct Zone {
    pub crossing: usize,
    pub on_centreline: [f64; 2],
    pub on_way: [f64; 2],
}

#[derive(Clone, Default)]
pub struct Walkways {
    pub ways: Vec<Way>,
    pub crossings: Vec<Crossing>,
    zones: HashMap<DirectedLane, Vec<Zone>>,
}

/// Returns the line through the middle of a painted crosswalk, along its longest side.
fn centre_line(ring: &[DVec3]) -> Option<Vec<DVec3>> {
    let middle = ring.iter().sum::<DVec3>() / ring.len() as f64;
    let extent = |axis: DVec3| {
        let along = ring.iter().map(|point| (point - middle).dot(axis));
        along.fold([f64::MAX, f64::MIN], |[low, high], at| [low.min(at), high.max(at)])
    };
    let sides = ring.windows(2).take(64).filter_map(|side| (side[1] - side[0]).with_z(0.0).try_normalize());
    let width = |axis: &DVec3| extent(axis.cross(DVec3::Z));
    let axis = sides.min_by(|a, b| (width(a)[1] - width(a)[0]).total_cmp(&(width(b)[1] - width(b)[0])))?;
    let [right, left] = width(&axis);
    Some(extent(axis).map(|at| middle + axis * at + axis.cross(DVec3::Z) * right.midpoint(left)).into())
}

fn pavements(network: &Network, kind: LaneKind, centre: DVec3) -> impl Iterator<Item = Vec<DVec3>> {
    let lanes = network.lane_ids().filter(move |id| {
        let (lane, [right, left]) = (&network[*id], network.edges(*id, network[*id].middle()));
        let is_near = right.distance(centre) < NEIGHBOURHOOD + lane.length() / 2.0;
        lane.kind == kind && is_near && right.distance(left) >= NARROWEST
    });
    lanes.take(MAX_WAYS).map(|id| network.centre_line(id, TOLERANCE))
}

impl Walkways {
    pub fn new(context: Context, centre: DVec3) -> Self {
        let mut ways: Vec<_> =
            pavements(context.network, LaneKind::Sidewalk, centre).filter_map(|line| Way::new(&line, false)).collect();
        let places = ways.iter().enumerate().flat_map(|(index, way)| {
            (0..way.points.len()).map(move |point| GeomWithData::new(way.points[point].to_array(), (index, point)))
        });
        let places = RTree::bulk_load(places.collect());
        let is_near = |ring: &&Vec<DVec3>| ring.first().is_some_and(|point| point.distance(centre) < NEIGHBOURHOOD);
        let painted = context
            .network
            .controls
            .crosswalks
            .iter()
            .map(|it| &it.outline)
            .filter(is_near)
            .take(MAX_WAYS)
            .filter_map(|ring| centre_line(ring));
        for mut line in pavements(context.network, LaneKind::Crosswalk, centre).chain(painted) {
            for _ in 0..2 {
                let end = line[line.len() - 1];
                let nearest = places.nearest_neighbor(end.into()).map(|place| DVec3::from(*place.geom()));
                let beyond = end + (end - line[0]).normalize_or_zero() * 1.5;
                line.push(nearest.filter(|place| place.distance(end) < REACH[1]).unwrap_or(beyond));
                line.reverse();
            }
            ways.extend(Way::new(&line, true));
        }
        for index in 0..ways.len() {
            for end in [0, ways[index].points.len() - 1] {
                let near = places.nearest_neighbor_iter_with_distance_2(ways[index].points[end].into());
                let mut others = near.take_while(|(_, apart)| *apart < REACH[0].powi(2)).map(|(place, _)| place.data);
                let Some((other, point)) = others.find(|(other, _)| *other != index) else { continue };
                let (here, there) = (ways[index].distance_of(end), ways[other].distance_of(point));
                ways[index].forks.push((here, other, there));
                ways[other].forks.push((there, index, here));
            }
        }
        let mut walkways = Self { ways, ..Self::default() };
        (0..walkways.ways.len()).for_each(|index| walkways.find_crossings(context, index));
        walkways
    }

    fn find_crossings(&mut self, context: Context, index: usize) {
        let way = &mut self.ways[index];
        let mut zones: Vec<(DirectedLane, Zone)> = Vec::new();
        for directed_lane in context.lane_cache.near(context.network, way.points.iter().copied()) {
            let footprints = context.lane_cache.footprints(context.network, directed_lane);
            for (point, position) in way.points.iter().enumerate() {
                let mut over =
                    Footprint::near(footprints, *position).filter(|car| car.covers(*position, CAR_CLEARANCE));
                let Some(first) = over.next().map(|car| car.distance) else { continue };
                let on_centreline =
                    [first - SAMPLE_SPACING, over.last().map_or(first, |car| car.distance) + SAMPLE_SPACING];
                let on_way = [way.distance_of(point) - SAMPLE_SPACING, way.distance_of(point) + SAMPLE_SPACING];
                match zones
                    .last_mut()
                    .filter(|(other, zone)| *other == directed_lane && on_way[0] < zone.on_way[1] + REFUGE)
                {
                    Some((_, zone)) => {
                        zone.on_centreline =
                            [zone.on_centreline[0].min(on_centreline[0]), zone.on_centreline[1].max(on_centreline[1])];
                        zone.on_way[1] = on_way[1];
                    }
                    None => zones.push((directed_lane, Zone { crossing: 0, on_centreline, on_way })),
                }
            }
        }
        zones.sort_by(|a, b| a.1.on_way[0].total_cmp(&b.1.on_way[0]));
        for (directed_lane, zone) in zones {
            match way.crossings.last_mut().filter(|(range, _)| zone.on_way[0] < range[1] + REFUGE) {
                Some((range, _)) => range[1] = range[1].max(zone.on_way[1]),
                None => {
                    way.crossings.push((zone.on_way, self.crossings.len()));
                    self.crossings.push(Crossing::default());
                }
            }
            self.zones.entry(directed_lane).or_default().push(Zone { crossing: self.crossings.len() - 1, ..zone });
        }
    }

    pub fn zones(&self, directed_lane: DirectedLane) -> &[Zone] {
        self.zones.get(&directed_lane).map_or(&[], Vec::as_slice)
    }

    /// Returns whether a car must keep off a part of a crossing. A polite one also waits for those at the kerb.
    pub fn is_walked(&self, crossing: usize, [from, to]: [f64; 2], yields_at_kerb: bool) -> bool {
        let Crossing { pedestrians, is_awaited, .. } = &self.crossings[crossing];
        (yields_at_kerb && *is_awaited) || pedestrians.iter().any(|ahead| ahead[0] <= to && from <= ahead[1])
    }
}
