use glam::{DVec2, DVec3};
use roadlens_geometry::polyline;
use roadlens_network::{Abreast, Hit};
use serde::Serialize;

use crate::{Inspection, Queries};

/// This height is above any map.
const SKY: f64 = 1e6;
/// A point on the very edge of a lane is on it, whatever the rounding.
const EDGE: f64 = 1e-6;
/// The search for the nearest place on a lane tries this many, and then as many around the best.
const SAMPLES: u32 = 400;
const NARROWINGS: usize = 4;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Location {
    /// The best match comes first.
    pub lanes: Vec<LanePlace>,
    /// This is there only where the point is on no lane.
    pub nearest: Option<NearestLane>,
    pub lat: Option<f64>,
    pub lon: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LanePlace {
    pub id: String,
    pub s: f64,
    pub t: f64,
    /// The offset is from the lane's centre in plan, positive to the left of travel.
    pub offset: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NearestLane {
    pub id: String,
    pub s: f64,
    pub offset: f64,
    /// The distance is to the lane's edge, in plan.
    pub distance: f64,
}

impl Queries {
    pub(crate) fn hits_at(&self, point: DVec2, height: Option<f64>) -> impl Iterator<Item = Hit> {
        let hits = self.network.lane_index().cast(&self.network, point.extend(SKY), DVec3::NEG_Z, EDGE);
        self.rank(hits, |hit| (SKY - hit.distance - height.unwrap_or(SKY)).abs()).into_iter().map(|(hit, _)| hit)
    }

    /// Gives the lanes over and under a point: the nearest in height first, or without a height the topmost.
    pub fn locate(&self, x: f64, y: f64, height: Option<f64>) -> Location {
        let (network, point) = (&self.network, DVec2::new(x, y));
        let to_the_left = |lane, at: Abreast| at.offset * network.directed_lane(lane).sign() + 0.0;
        let place = |Hit { lane, s, across, .. }| {
            let ([own_s, t], offset) =
                (network.coordinates(lane, s, across), to_the_left(lane, network.abreast(lane, s, point)));
            LanePlace { id: network[lane].name.clone(), s: own_s, t, offset }
        };
        let lanes: Vec<_> = self.hits_at(point, height).map(place).collect();
        let nearest = lanes.is_empty().then(|| network.nearest_lane(point)).flatten().map(|(lane, at, distance)| {
            NearestLane { id: network[lane].name.clone(), s: at.s, offset: to_the_left(lane, at), distance }
        });
        let geographic = self.geographic(point);
        Location { lanes, nearest, lat: geographic.map(|at| at.y), lon: geographic.map(|at| at.x) }
    }

    /// Gives the best match of [`Self::locate`], in full.
    pub fn inspect_point(&self, x: f64, y: f64, height: Option<f64>) -> Option<Inspection> {
        let mut hits = self.hits_at(DVec2::new(x, y), height);
        let best = hits.next()?;
        Some(self.inspect_lane(
            self.network.directed_lane(best.lane),
            best.s,
            best.across,
            hits.map(|hit| hit.lane).collect(),
        ))
    }

    /// Gives the item with a name. A lane is taken where it is nearest to a point.
    pub fn inspect_near(&self, name: &str, point: [f64; 3]) -> Option<Inspection> {
        let Some(directed_lane) = self.network.find_directed_lane(name) else { return self.inspect(name) };
        let (point, range) = (DVec3::from(point), self.network[directed_lane.lane].range);
        let miss = |s: f64| polyline::foot(self.network.edges(directed_lane.lane, s), point).distance(point);
        let (mut around, mut s) = (range, range[0]);
        for _ in 0..NARROWINGS {
            let step = (around[1] - around[0]) / f64::from(SAMPLES);
            let samples = (0..=SAMPLES).map(|index| around[0] + step * f64::from(index));
            s = samples.map(|s| (miss(s), s)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(s, |(_, s)| s);
            around = [(s - step).max(range[0]), (s + step).min(range[1])];
        }
        Some(self.inspect_lane(directed_lane, s.min(range[1]), 0.5, Vec::new()))
    }

    /// On a tangent plane a place depends on its height, so that of a lane there is taken.
    pub(crate) fn geographic(&self, point: DVec2) -> Option<DVec2> {
        let georeference = self.georeference.as_ref()?;
        match georeference.projection().is_none().then(|| self.hits_at(point, None).next()).flatten() {
            Some(hit) => Some(georeference.geographic_3d(point.extend(SKY - hit.distance))?.truncate()),
            None => georeference.geographic(point),
        }
    }
}
