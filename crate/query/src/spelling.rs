//! A position as other programs want it written.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec3;
use roadlens_geometry::rounded;
use roadlens_scene::Ray;
use serde::Serialize;

use crate::{
    Queries,
    numbers::{fixed, listed},
};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Spelling {
    pub frame: &'static str,
    pub text: String,
}

/// Unity's yaw is in degrees, clockwise from its +z as seen from above.
fn unity(position: [f64; 3], yaw: Option<f64>) -> String {
    let degrees = |yaw: f64| rounded(yaw.to_degrees(), 2).rem_euclid(360.0);
    listed(position, 3) + &yaw.map(|yaw| format!(", yaw {}", fixed(degrees(yaw), 2))).unwrap_or_default()
}

impl Queries {
    /// With a lane and an s on it, Unity's spellings also give the direction of travel there.
    pub fn spellings(&self, point: DVec3, lane: Option<(&str, f64)>) -> Vec<Spelling> {
        let DVec3 { x, y, z } = point;
        let heading = lane.and_then(|(name, s)| {
            let spot = self.inspect_lane(self.network.find_directed_lane(name)?, s, 0.5, Vec::new()).lane?;
            Some(spot.lane_centre.heading + if spot.runs_with_s { 0.0 } else { PI })
        });
        let spellings = [
            ("x, y, z", Some(listed([x, y, z], 3))),
            ("Lat, lon", self.geographic(point.truncate()).map(|place| listed([place.y, place.x], 8))),
            // Unity's +z is the map's +y in the first, and its +x in the second.
            ("Unity (x, z, y)", Some(unity([x, z, y], heading.map(|heading| FRAC_PI_2 - heading)))),
            ("Unity, ROS (-y, z, x)", Some(unity([-y, z, x], heading.map(|heading| -heading)))),
        ];
        spellings.into_iter().filter_map(|(frame, text)| Some(Spelling { frame, text: text? })).collect()
    }

    /// Tells where a ray first meets a lane that is shown, whatever is painted on it.
    pub fn surface_point(&self, Ray { origin, direction, .. }: Ray) -> Option<DVec3> {
        let hits = self.network.lane_index().cast(&self.network, origin, direction, 0.0);
        Some(origin + direction * hits.iter().find(|hit| self.shows_lane(hit.lane))?.distance)
    }
}
