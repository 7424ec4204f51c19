//! In CDR a tuple is laid out as a struct is, so each message is its fields in the order of its type.

use byteorder::LittleEndian;
use glam::DQuat;
use roadlens_scene::Placement;
use roadlens_sensor::{Pinhole, Point};
use serde::Serialize;

use crate::Topic;

const MAP: &str = "map";
/// Not `base_link`, which a stack that listens has a use of its own for.
const CAR: &str = "roadlens_car";
const LIDAR: &str = "roadlens_lidar";
const CAMERA: &str = "roadlens_camera";
/// From x ahead and z up to z ahead and y down.
const OPTICAL: DQuat = DQuat::from_xyzw(-0.5, 0.5, -0.5, 0.5);
const LITTLE_ENDIAN_CDR: [u8; 4] = [0, 1, 0, 0];
const NO_COVARIANCE: [[f64; 6]; 6] = [[0.0; 6]; 6];
/// Name, offset, type and count. Type 7 is a float, 2 a byte and 4 a short.
///
/// Autoware's filters refuse a cloud that does not start with the first six, which are its `PointXYZIRC`.
const POINT_FIELDS: [(&str, u32, u8, u32); 8] = [
    ("x", 0, 7, 1),
    ("y", 4, 7, 1),
    ("z", 8, 7, 1),
    ("intensity", 12, 2, 1),
    ("return_type", 13, 2, 1),
    ("channel", 14, 4, 1),
    ("class", 16, 2, 1),
    ("ring", 18, 4, 1),
];
const POINT_BYTES: u32 = 20;
/// Autoware's `SINGLE_STRONGEST`.
const RETURN_TYPE: u8 = 1;

#[derive(Clone, Debug)]
pub struct Message {
    pub topic: Topic,
    pub nanoseconds: u64,
    pub bytes: Vec<u8>,
}

/// The car at one step.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub time: f64,
    pub placement: Placement,
    pub speed: f64,
    pub yaw_rate: f64,
}

fn nanoseconds(time: f64) -> u64 {
    (time * 1e6).round() as u64 * 1000
}

fn stamp(time: f64) -> (i32, u32) {
    ((nanoseconds(time) / 1_000_000_000) as i32, (nanoseconds(time) % 1_000_000_000) as u32)
}

impl Message {
    fn new(topic: Topic, time: f64, fields: impl Serialize) -> Self {
        let mut bytes = LITTLE_ENDIAN_CDR.to_vec();
        cdr_encoding::to_writer::<_, LittleEndian, _>(&mut bytes, &fields).expect("every sequence knows its length");
        Self { topic, nanoseconds: nanoseconds(time), bytes }
    }

    pub fn clock(time: f64) -> Self {
        Self::new(Topic::Clock, time, stamp(time))
    }

    pub fn odometry(Motion { time, placement, speed, yaw_rate }: Motion) -> Self {
        let twist = [speed, 0.0, 0.0, 0.0, 0.0, yaw_rate];
        Self::new(
            Topic::Odometry,
            time,
            ((stamp(time), MAP), CAR, (placement.to_array(), NO_COVARIANCE), (twist, NO_COVARIANCE)),
        )
    }

    /// Of the car on the map, and of the sensors on the car.
    pub fn transforms(
        Motion { time, placement, .. }: Motion,
        lidar: Option<Placement>,
        camera: Option<Placement>,
    ) -> Self {
        let camera = camera.map(|mount| Placement { rotation: mount.rotation * OPTICAL, ..mount });
        let links = [(MAP, CAR, Some(placement)), (CAR, LIDAR, lidar), (CAR, CAMERA, camera)].into_iter();
        let links =
            links.filter_map(|(parent, child, placement)| Some(((stamp(time), parent), child, placement?.to_array())));
        Self::new(Topic::Transforms, time, links.collect::<Vec<_>>())
    }

    pub fn cloud(time: f64, points: &[Point]) -> Self {
        let mut data = Vec::<u8>::with_capacity(points.len() * POINT_BYTES as usize);
        for point @ Point { position, class, ring, .. } in points {
            data.extend(position.to_array().map(f32::to_le_bytes).as_flattened());
            data.extend([[point.intensity(), RETURN_TYPE], ring.to_le_bytes()].as_flattened());
            data.extend([[*class as u8, 0], ring.to_le_bytes()].as_flattened());
        }
        let (header, width, is_big_endian, is_dense) = ((stamp(time), LIDAR), points.len() as u32, false, true);
        let fields =
            (header, 1_u32, width, &POINT_FIELDS[..], is_big_endian, POINT_BYTES, width * POINT_BYTES, data, is_dense);
        Self::new(Topic::Lidar, time, fields)
    }

    pub fn image(time: f64, jpeg: &[u8]) -> Self {
        Self::new(Topic::Image, time, ((stamp(time), CAMERA), "jpeg", jpeg))
    }

    pub fn camera_info(time: f64, camera: &Pinhole) -> Self {
        let (focal, centre) = (camera.focal_length(), camera.principal_point());
        let intrinsics = [[focal, 0.0, centre.x], [0.0, focal, centre.y], [0.0, 0.0, 1.0]];
        let (rectification, projection) = (glam::DMat3::IDENTITY.to_cols_array(), intrinsics.map(|row| (row, 0.0_f64)));
        let (distortion, binning, region) = (("plumb_bob", &[0.0_f64; 5][..]), [0_u32; 2], ([0_u32; 4], false));
        let size = (camera.height, camera.width);
        Self::new(
            Topic::CameraInfo,
            time,
            ((stamp(time), CAMERA), size, distortion, intrinsics, rectification, projection, binning, region),
        )
    }
}
