//! Brings poses from a recording's frame into the map's.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;
use roadlens_geo::Georeference;
use roadlens_ros::FrameChange;
use serde::{Deserialize, Serialize};

use crate::Pose;

/// North is found by a step of so many degrees, which is about a metre.
const STEP_NORTH: f64 = 1e-5;

/// What a recording needs to know of the map.
pub struct MapFrames {
    pub georeference: Option<Georeference>,
    pub from_ros: FrameChange,
}

/// What a recording's x and y mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Axes {
    #[default]
    Map,
    Swapped,
    /// y points the other way, as in CARLA and in pictures.
    LeftHanded,
    LonLat,
    LatLon,
}

/// The axes apply first, then the turn about the map's origin, and then the shift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Alignment {
    pub axes: Axes,
    pub turn: f64,
    pub shift: [f64; 2],
}

/// The heading counts from true east.
fn projected(pose: Pose, geographic: DVec2, georeference: &Georeference) -> Option<Pose> {
    (geographic.x.abs() <= 360.0 && geographic.y.abs() < 90.0).then_some(())?;
    let (point, z) = match pose.z {
        Some(z) => georeference.map_point_3d(geographic.extend(z)).map(|at| (at.truncate(), Some(at.z)))?,
        None => (georeference.map_point(geographic)?, None),
    };
    let heading = pose.heading.and_then(|heading| {
        let north = georeference.map_point(geographic + DVec2::Y * STEP_NORTH)? - georeference.map_point(geographic)?;
        Some(heading + north.to_angle() - FRAC_PI_2)
    });
    Some(Pose { point, z, heading, ..pose })
}

impl Alignment {
    pub fn is_geographic(self) -> bool {
        matches!(self.axes, Axes::LonLat | Axes::LatLon)
    }

    /// Gives nothing for a place outside the map's projection.
    pub fn apply(self, pose: Pose, georeference: Option<&Georeference>) -> Option<Pose> {
        let DVec2 { x, y } = pose.point;
        let mirrored = |point, axis: f64| Pose { point, heading: pose.heading.map(|heading| axis - heading), ..pose };
        let pose = match self.axes {
            Axes::Map => pose,
            Axes::Swapped => mirrored(DVec2::new(y, x), FRAC_PI_2),
            Axes::LeftHanded => mirrored(DVec2::new(x, -y), 0.0),
            Axes::LonLat => projected(pose, DVec2::new(x, y), georeference?)?,
            Axes::LatLon => projected(pose, DVec2::new(y, x), georeference?)?,
        };
        let point = DVec2::from_angle(self.turn).rotate(pose.point) + DVec2::from(self.shift);
        Some(Pose { point, heading: pose.heading.map(|heading| heading + self.turn), ..pose })
    }
}
