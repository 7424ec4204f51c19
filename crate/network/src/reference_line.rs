use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3};
use roadlens_geometry::{Cubic, Curve, HeightField, Piecewise, Pose, Station};
use serde::{Deserialize, Serialize};

use crate::{Floor, Side, Strips, snapshot};

/// A reference line, with the profiles that shape the ground across it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ReferenceLine {
    pub plan: Piecewise<Curve>,
    pub elevation: Piecewise<Cubic>,
    /// This is the cross-section's rotation about s.
    pub roll: Piecewise<Cubic>,
    /// This is the t from which lanes are stacked outward.
    pub lane_offset: Piecewise<Cubic>,
    /// This is the angle at which each [`Side`] falls away from the reference line.
    pub crossfall: [Piecewise<Cubic>; 2],
    /// The relief has heights as functions of t, which are blended along s.
    pub relief: Piecewise<Piecewise<Cubic>>,
    pub strips: Option<Strips>,
    /// The floor is set once the junction that gives it is known.
    #[serde(with = "snapshot::shared_once")]
    pub floor: OnceLock<Arc<Floor>>,
    /// The terrain that the map is draped on raises every point.
    #[serde(with = "snapshot::shared_option")]
    pub ground: Option<Arc<HeightField>>,
}

/// The plane across a reference line at one station. Points in it are (distance to the left in plan, height).
pub(crate) struct CrossPlane<'a> {
    reference_line: &'a ReferenceLine,
    pub station: Station,
    pub pose: Pose,
    origin: DVec3,
    left: DVec2,
    /// This is the direction of t.
    pub tilt: DVec2,
}

impl ReferenceLine {
    pub fn pose(&self, station: Station) -> Pose {
        self.plan.nearest(station).map(|(curve, ds)| curve.pose(ds)).unwrap_or_default()
    }

    /// Gives the point of the bare road surface, without any lane's own height.
    pub fn point(&self, station: Station, t: f64) -> DVec3 {
        self.points(station, [t])[0]
    }

    pub fn points<const N: usize>(&self, station: Station, ts: [f64; N]) -> [DVec3; N] {
        let frame = self.frame(station);
        ts.map(|t| frame.world(frame.ground(t)))
    }

    pub(crate) fn frame(&self, station: Station) -> CrossPlane<'_> {
        let pose = self.pose(station);
        let roll = self.roll.value(station);
        CrossPlane {
            reference_line: self,
            station,
            pose,
            origin: pose.position.extend(self.elevation.held_value(station)),
            left: DVec2::from_angle(pose.heading).perp(),
            tilt: if roll == 0.0 { DVec2::X } else { DVec2::from_angle(roll) },
        }
    }

    pub fn has_relief(&self) -> bool {
        !self.relief.is_empty()
            || self.crossfall.iter().any(|side| !side.is_empty())
            || self.strips.is_some()
            || self.floor.get().is_some()
    }

    pub(crate) fn record_starts(&self, range: [f64; 2]) -> impl Iterator<Item = f64> {
        [&self.elevation, &self.roll, &self.lane_offset, &self.crossfall[0], &self.crossfall[1]]
            .into_iter()
            .chain(self.strips.iter().flat_map(Strips::profiles))
            .flat_map(move |profile| profile.starts_within(range))
            .chain(self.plan.starts_within(range))
            .chain(self.relief.starts_within(range))
    }
}

impl CrossPlane<'_> {
    pub fn lane_offset(&self) -> f64 {
        self.reference_line.lane_offset.value(self.station)
    }

    pub fn ground(&self, t: f64) -> DVec2 {
        if !self.reference_line.has_relief() {
            return self.tilt * t;
        }
        if let Some(floor) = self.reference_line.floor.get() {
            let run = self.tilt.x * t;
            return DVec2::new(run, floor.height(self.pose.position + self.left * run) - self.origin.z);
        }
        let strips = self.reference_line.strips.as_ref().map_or(0.0, |strips| strips.height(self.station, t));
        let side = if t < 0.0 { Side::Right } else { Side::Left };
        let fall = t.abs() * self.reference_line.crossfall[side as usize].value(self.station).tan();
        let relief = self.reference_line.relief.blend(self.station, |profile| profile.held_value(Station::At(t)));
        self.tilt.rotate(DVec2::new(t, relief.unwrap_or(0.0) + strips - fall))
    }

    pub fn world(&self, point: DVec2) -> DVec3 {
        let point = self.origin + (self.left * point.x).extend(point.y);
        self.reference_line.ground.as_ref().map_or(point, |ground| point + DVec3::Z * ground.height(point.truncate()))
    }
}
