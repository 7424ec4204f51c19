//! Builds the messages of a drive, and serialises them as CDR.

use byteorder::LittleEndian;
use glam::{DMat3, DQuat, DVec3};
use roadlens_scene::Placement;
use roadlens_sensor::{Pinhole, Point};
use serde::Serialize;

use crate::{
    Topic,
    interfaces::{
        CameraInfo, Clock, CompressedImage, Covariance, Header, Odometry, PointCloud2, PointField, Pose,
        PoseWithCovariance, RegionOfInterest, TfMessage, Time, Transform, TransformStamped, Twist, TwistWithCovariance,
    },
};

const MAP: &str = "map";
/// The frame is not called `base_link`, because a subscribing stack has its own frame of that name.
const CAR: &str = "roadlens_car";
const LIDAR: &str = "roadlens_lidar";
const CAMERA: &str = "roadlens_camera";
/// This rotates from x ahead and z up to z ahead and y down.
const OPTICAL: DQuat = DQuat::from_xyzw(-0.5, 0.5, -0.5, 0.5);
const LITTLE_ENDIAN_CDR: [u8; 4] = [0, 1, 0, 0];
const NO_COVARIANCE: Covariance = [[0.0; 6]; 6];
/// Autoware's filters refuse a cloud that does not start with the first six, which are its `PointXYZIRC`.
const POINT_FIELDS: &[PointField] = &[
    PointField::scalar("x", 0, PointField::FLOAT32),
    PointField::scalar("y", 4, PointField::FLOAT32),
    PointField::scalar("z", 8, PointField::FLOAT32),
    PointField::scalar("intensity", 12, PointField::UINT8),
    PointField::scalar("return_type", 13, PointField::UINT8),
    PointField::scalar("channel", 14, PointField::UINT16),
    PointField::scalar("class", 16, PointField::UINT8),
    PointField::scalar("ring", 18, PointField::UINT16),
];
const POINT_BYTES: u32 = 20;
/// This is Autoware's `SINGLE_STRONGEST`.
const RETURN_TYPE: u8 = 1;

#[derive(Clone, Debug)]
pub struct Message {
    pub topic: Topic,
    pub nanoseconds: u64,
    pub bytes: Vec<u8>,
}

/// The state of the car at one step.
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

fn stamp(time: f64) -> Time {
    Time { sec: (nanoseconds(time) / 1_000_000_000) as i32, nanosec: (nanoseconds(time) % 1_000_000_000) as u32 }
}

fn header(time: f64, frame_id: &'static str) -> Header {
    Header { stamp: stamp(time), frame_id }
}

impl Message {
    fn new(topic: Topic, time: f64, message: impl Serialize) -> Self {
        let mut bytes = LITTLE_ENDIAN_CDR.to_vec();
        cdr_encoding::to_writer::<_, LittleEndian, _>(&mut bytes, &message).expect("every sequence knows its length");
        Self { topic, nanoseconds: nanoseconds(time), bytes }
    }

    pub fn clock(time: f64) -> Self {
        Self::new(Topic::Clock, time, Clock { clock: stamp(time) })
    }

    pub fn odometry(Motion { time, placement, speed, yaw_rate }: Motion) -> Self {
        let pose = Pose { position: placement.position.into(), orientation: placement.rotation.into() };
        let twist =
            Twist { linear: DVec3::new(speed, 0.0, 0.0).into(), angular: DVec3::new(0.0, 0.0, yaw_rate).into() };
        let odometry = Odometry {
            header: header(time, MAP),
            child_frame_id: CAR,
            pose: PoseWithCovariance { pose, covariance: NO_COVARIANCE },
            twist: TwistWithCovariance { twist, covariance: NO_COVARIANCE },
        };
        Self::new(Topic::Odometry, time, odometry)
    }

    /// The message places the car on the map, and the sensors on the car.
    pub fn transforms(
        Motion { time, placement, .. }: Motion,
        lidar: Option<Placement>,
        camera: Option<Placement>,
    ) -> Self {
        let camera = camera.map(|mount| Placement { rotation: mount.rotation * OPTICAL, ..mount });
        let links = [(MAP, CAR, Some(placement)), (CAR, LIDAR, lidar), (CAR, CAMERA, camera)].into_iter();
        let transforms = links.filter_map(|(parent, child_frame_id, placement)| {
            let Placement { position, rotation } = placement?;
            let transform = Transform { translation: position.into(), rotation: rotation.into() };
            Some(TransformStamped { header: header(time, parent), child_frame_id, transform })
        });
        Self::new(Topic::Transforms, time, TfMessage { transforms: transforms.collect() })
    }

    pub fn cloud(time: f64, points: &[Point]) -> Self {
        let mut data = Vec::<u8>::with_capacity(points.len() * POINT_BYTES as usize);
        for point @ Point { position, class, ring, .. } in points {
            data.extend(position.to_array().map(f32::to_le_bytes).as_flattened());
            data.extend([[point.intensity(), RETURN_TYPE], ring.to_le_bytes()].as_flattened());
            data.extend([[*class as u8, 0], ring.to_le_bytes()].as_flattened());
        }
        let width = points.len() as u32;
        let cloud = PointCloud2 {
            header: header(time, LIDAR),
            height: 1,
            width,
            fields: POINT_FIELDS,
            is_bigendian: false,
            point_step: POINT_BYTES,
            row_step: width * POINT_BYTES,
            data,
            is_dense: true,
        };
        Self::new(Topic::Lidar, time, cloud)
    }

    pub fn image(time: f64, jpeg: &[u8]) -> Self {
        Self::new(Topic::Image, time, CompressedImage { header: header(time, CAMERA), format: "jpeg", data: jpeg })
    }

    pub fn camera_info(time: f64, camera: &Pinhole) -> Self {
        let (focal, centre) = (camera.focal_length(), camera.principal_point());
        let intrinsics = [[focal, 0.0, centre.x], [0.0, focal, centre.y], [0.0, 0.0, 1.0]];
        let info = CameraInfo {
            header: header(time, CAMERA),
            height: camera.height,
            width: camera.width,
            distortion_model: "plumb_bob",
            d: &[0.0; 5],
            k: intrinsics,
            r: DMat3::IDENTITY.to_cols_array_2d(),
            p: intrinsics.map(|[x, y, z]| [x, y, z, 0.0]),
            binning_x: 0,
            binning_y: 0,
            roi: RegionOfInterest::default(),
        };
        Self::new(Topic::CameraInfo, time, info)
    }
}
