//! The arguments and replies that only the tools module has.

use roadlens_car_model::Fitting;
use roadlens_sensor::{CameraOptions, LidarOptions};
use serde::{Deserialize, Serialize};

use crate::protocol::values::Bytes;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CarMeshes {
    pub fitting: Fitting,
    pub actor_meshes: Bytes,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SensedCar {
    pub placement: [f64; 7],
    pub speed: f64,
    pub yaw_rate: f64,
}

/// Sensors are told the step to look at, since the drive runs ahead of the screen.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct SensedStep {
    pub time: f64,
    pub car: Option<SensedCar>,
    pub actors: Bytes,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct StepTelemetry {
    pub step: SensedStep,
    pub lidar: Option<LidarOptions>,
    pub is_scan_due: bool,
    pub camera: Option<CameraOptions>,
    /// The camera's picture is there where one is due.
    pub jpeg: Option<Bytes>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RosMessage {
    pub topic: &'static str,
    pub schema_name: String,
    pub schema: String,
    pub nanoseconds: u64,
    pub bytes: Bytes,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RecordedMessage {
    pub topic: String,
    pub nanoseconds: u64,
    pub bytes: Bytes,
}
