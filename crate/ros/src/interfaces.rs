//! The ROS 2 message types, under their ROS names. CDR has no field names, so the order of the fields is the format.

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// A `float64[36]` is stored as rows, because serde has no arrays of more than 32 elements.
pub type Covariance = [[f64; 6]; 6];

#[derive(Serialize, Deserialize)]
pub struct Time {
    pub sec: i32,
    pub nanosec: u32,
}

#[derive(Serialize)]
pub struct Header {
    pub stamp: Time,
    pub frame_id: &'static str,
}

#[derive(Serialize)]
pub struct Clock {
    pub clock: Time,
}

/// This also serves as `geometry_msgs/Point`, which has the same fields.
#[derive(Serialize, Deserialize)]
pub struct Vector3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl From<DVec3> for Vector3 {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Quaternion {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub w: f64,
}

impl From<DQuat> for Quaternion {
    fn from(rotation: DQuat) -> Self {
        let [x, y, z, w] = rotation.to_array();
        Self { x, y, z, w }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Pose {
    pub position: Vector3,
    pub orientation: Quaternion,
}

#[derive(Serialize, Deserialize)]
pub struct PoseWithCovariance {
    pub pose: Pose,
    pub covariance: Covariance,
}

#[derive(Serialize, Deserialize)]
pub struct Twist {
    pub linear: Vector3,
    pub angular: Vector3,
}

#[derive(Serialize)]
pub struct TwistWithCovariance {
    pub twist: Twist,
    pub covariance: Covariance,
}

#[derive(Serialize)]
pub struct Odometry {
    pub header: Header,
    pub child_frame_id: &'static str,
    pub pose: PoseWithCovariance,
    pub twist: TwistWithCovariance,
}

#[derive(Serialize)]
pub struct Transform {
    pub translation: Vector3,
    pub rotation: Quaternion,
}

#[derive(Serialize)]
pub struct TransformStamped {
    pub header: Header,
    pub child_frame_id: &'static str,
    pub transform: Transform,
}

#[derive(Serialize)]
pub struct TfMessage {
    pub transforms: Vec<TransformStamped>,
}

#[derive(Serialize)]
pub struct PointField {
    pub name: &'static str,
    pub offset: u32,
    pub datatype: u8,
    pub count: u32,
}

impl PointField {
    pub const UINT8: u8 = 2;
    pub const UINT16: u8 = 4;
    pub const FLOAT32: u8 = 7;

    pub const fn scalar(name: &'static str, offset: u32, datatype: u8) -> Self {
        Self { name, offset, datatype, count: 1 }
    }
}

#[derive(Serialize)]
pub struct PointCloud2 {
    pub header: Header,
    pub height: u32,
    pub width: u32,
    pub fields: &'static [PointField],
    pub is_bigendian: bool,
    pub point_step: u32,
    pub row_step: u32,
    pub data: Vec<u8>,
    pub is_dense: bool,
}

#[derive(Serialize)]
pub struct CompressedImage<'a> {
    pub header: Header,
    pub format: &'static str,
    pub data: &'a [u8],
}

#[derive(Default, Serialize)]
pub struct RegionOfInterest {
    pub x_offset: u32,
    pub y_offset: u32,
    pub height: u32,
    pub width: u32,
    pub do_rectify: bool,
}

/// The matrices `k`, `r` and `p` are stored as rows.
#[derive(Serialize)]
pub struct CameraInfo {
    pub header: Header,
    pub height: u32,
    pub width: u32,
    pub distortion_model: &'static str,
    pub d: &'static [f64],
    pub k: [[f64; 3]; 3],
    pub r: [[f64; 3]; 3],
    pub p: [[f64; 4]; 3],
    pub binning_x: u32,
    pub binning_y: u32,
    pub roi: RegionOfInterest,
}
