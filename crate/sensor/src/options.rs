//! The options of the sensors, and their limits.

use std::ops::RangeInclusive;

use glam::{DQuat, DVec3, EulerRot};
use roadlens_scene::Placement;
use serde::{Deserialize, Serialize};

use crate::{Lidar, Pinhole, SensorError};

const MAX_RAYS: f64 = 4e6;
const MAX_SIDE: f64 = 4096.0;

fn within(name: &'static str, value: impl Into<f64>, range: RangeInclusive<f64>) -> Result<f64, SensorError> {
    let value = value.into();
    if range.contains(&value) { Ok(value) } else { Err(SensorError::OutOfRange { name, range, value }) }
}

/// A pose as x, y and z, and then roll, pitch and yaw in degrees, about fixed axes in that order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Pose(pub [f64; 6]);

impl Pose {
    pub fn placement(self) -> Placement {
        let [x, y, z, roll, pitch, yaw] = self.0;
        let rotation = DQuat::from_euler(EulerRot::ZYX, yaw.to_radians(), pitch.to_radians(), roll.to_radians());
        Placement { position: DVec3::new(x, y, z), rotation }
    }

    /// Checks the pose as a mount on the car.
    pub fn checked(self) -> Result<Placement, SensorError> {
        self.0.iter().try_for_each(|number| within("each number of a mount", *number, -1000.0..=1000.0).map(drop))?;
        Ok(self.placement())
    }
}

/// Angles are in degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LidarOptions {
    pub channels: u32,
    pub columns: u32,
    pub lowest: f64,
    pub highest: f64,
    pub sweep: f64,
    pub range: f64,
    /// The rate is in scans per second.
    pub rate: f64,
    pub noise: f64,
    pub seed: u32,
    pub mount: Pose,
}

impl LidarOptions {
    /// The presets follow common spinning lidars.
    pub const PRESETS: [Self; 3] = [
        Self::preset(16, [-15.0, 15.0], 100.0),
        Self::preset(32, [-30.0, 10.0], 100.0),
        Self::preset(64, [-25.0, 2.0], 120.0),
    ];

    const fn preset(channels: u32, [lowest, highest]: [f64; 2], range: f64) -> Self {
        let mount = Pose([0.0, 0.0, 1.8, 0.0, 0.0, 0.0]);
        Self { channels, columns: 1800, lowest, highest, sweep: 360.0, range, rate: 10.0, noise: 0.0, seed: 1, mount }
    }

    pub fn checked(&self) -> Result<Lidar, SensorError> {
        let channels = within("channels", self.channels, 1.0..=512.0)?;
        within("columns", self.columns, 1.0..=(MAX_RAYS / channels).floor())?;
        within("the rate", self.rate, 0.1..=1.0 / roadlens_sim::STEP)?;
        let lowest = within("the lowest angle", self.lowest, -90.0..=90.0)?;
        Ok(Lidar {
            channels: channels as u16,
            columns: self.columns,
            elevations: [lowest, within("the highest angle", self.highest, lowest..=90.0)?].map(f64::to_radians),
            sweep: within("the sweep", self.sweep, 1.0..=360.0)?.to_radians(),
            range: within("the range", self.range, 1.0..=500.0)?,
            noise: within("the noise", self.noise, 0.0..=10.0)?,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CameraOptions {
    pub width: u32,
    pub height: u32,
    /// This is the field of view from left to right, in degrees.
    pub angle: f64,
    pub mount: Pose,
}

impl Default for CameraOptions {
    fn default() -> Self {
        Self { width: 1280, height: 720, angle: 90.0, mount: Pose([1.0, 0.0, 1.5, 0.0, 0.0, 0.0]) }
    }
}

impl CameraOptions {
    pub fn checked(&self) -> Result<Pinhole, SensorError> {
        within("the width", self.width, 16.0..=MAX_SIDE)?;
        within("the height", self.height, 16.0..=MAX_SIDE)?;
        let field_of_view = within("the field of view", self.angle, 5.0..=150.0)?.to_radians();
        Ok(Pinhole { width: self.width, height: self.height, field_of_view })
    }

    /// Returns what the renderer needs: the camera's placement on the map, and its field of view from top to bottom.
    pub fn aim(&self, car: Placement) -> Result<(Placement, f64), SensorError> {
        let upright = 2.0 * (f64::from(self.height) / 2.0 / self.checked()?.focal_length()).atan();
        Ok((car.then(self.mount.checked()?), upright))
    }
}
