//! Reads the standard messages that hold one pose.

use byteorder::{BigEndian, LittleEndian};
use glam::{DQuat, DVec3};
use roadlens_scene::Placement;
use serde::de::DeserializeOwned;

use crate::{
    RosError, Topic,
    interfaces::{Pose, PoseWithCovariance, Time, Twist},
};

/// These are a header's stamp and frame.
type Header = (Time, String);

pub struct StampedPose {
    pub seconds: f64,
    pub frame: String,
    pub placement: Placement,
    pub speed: Option<f64>,
}

/// Tells how far the middle of a car lies ahead of the pose on a topic. Others give the rear axle, as Autoware does.
pub fn middle_ahead(topic: &str) -> f64 {
    if topic == Topic::Odometry.name() { 0.0 } else { roadlens_sim::HALF_WHEELBASE }
}

/// Any fields after those of `T` are passed over.
fn from_cdr<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, RosError> {
    let decoded = match bytes {
        [0, 0, _, _, body @ ..] => cdr_encoding::from_bytes::<T, BigEndian>(body).ok(),
        [0, 1, _, _, body @ ..] => cdr_encoding::from_bytes::<T, LittleEndian>(body).ok(),
        _ => None,
    };
    decoded.map(|(message, _)| message).ok_or(RosError::UnreadableMessage)
}

impl StampedPose {
    fn new((stamp, frame): Header, Pose { position, orientation: q }: Pose, twist: Option<Twist>) -> Self {
        // A rotation that has been left at zero stands for none.
        let rotation = Some(DQuat::from_xyzw(q.x, q.y, q.z, q.w).normalize()).filter(|unit| unit.is_finite());
        let position = DVec3::new(position.x, position.y, position.z);
        Self {
            seconds: (f64::from(stamp.sec) * 1e9 + f64::from(stamp.nanosec)) / 1e9,
            frame,
            placement: Placement { position, rotation: rotation.unwrap_or(DQuat::IDENTITY) },
            speed: twist.map(|twist| twist.linear.x.hypot(twist.linear.y)),
        }
    }

    /// Gives nothing for a type of message that is no pose.
    pub fn decode(type_name: &str, bytes: &[u8]) -> Option<Result<Self, RosError>> {
        Some(match type_name {
            "geometry_msgs/msg/PoseStamped" | "geometry_msgs/msg/PoseWithCovarianceStamped" => {
                from_cdr(bytes).map(|(header, pose)| Self::new(header, pose, None))
            }
            "nav_msgs/msg/Odometry" => from_cdr::<(Header, String, PoseWithCovariance, Twist)>(bytes)
                .map(|(header, _, pose, twist)| Self::new(header, pose.pose, Some(twist))),
            _ => return None,
        })
    }
}
