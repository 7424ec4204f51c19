use glam::{DVec2, DVec3};
use serde::Serialize;

use crate::{Inspection, Map};

/// Above any map.
const SKY: f64 = 1e6;
/// A point on the very edge of a lane is on it, whatever the rounding.
const EDGE: f64 = 1e-6;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Location {
    /// Best match first.
    pub lanes: Vec<LanePlace>,
    pub lat: Option<f64>,
    pub lon: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LanePlace {
    pub id: String,
    pub s: f64,
    pub t: f64,
}

impl Map {
    fn hits_at(&self, point: DVec2, height: Option<f64>) -> impl Iterator<Item = roadlens_network::Hit> {
        let hits = self.index().cast(&self.network, point.extend(SKY), DVec3::NEG_Z, EDGE);
        self.rank(hits, |hit| (SKY - hit.distance - height.unwrap_or(SKY)).abs()).into_iter().map(|(hit, _)| hit)
    }

    /// The lanes over and under a point: the nearest in height first, or without a height the topmost.
    pub fn locate(&self, x: f64, y: f64, height: Option<f64>) -> Location {
        let point = DVec2::new(x, y);
        let lanes = self.hits_at(point, height).map(|hit| {
            let [s, t] = self.network.coordinates(hit.lane, hit.s, hit.across);
            LanePlace { id: self.network[hit.lane].name.clone(), s, t }
        });
        let geographic = self.geographic(point);
        Location { lanes: lanes.collect(), lat: geographic.map(|at| at.y), lon: geographic.map(|at| at.x) }
    }

    /// The best match of [`Self::locate`], in full.
    pub fn inspect_point(&self, x: f64, y: f64, height: Option<f64>) -> Option<Inspection> {
        let mut hits = self.hits_at(DVec2::new(x, y), height);
        let best = hits.next()?;
        Some(self.inspect_lane(self.network.course(best.lane), best.s, best.across, hits.map(|hit| hit.lane).collect()))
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
