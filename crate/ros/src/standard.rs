//! Reads the standard messages that hold a pose or transforms.

use byteorder::{BigEndian, LittleEndian};
use roadlens_scene::Placement;
use serde::de::DeserializeOwned;

use crate::{
    RosError, Topic,
    interfaces::{Pose, PoseWithCovariance, Time, Twist},
    observation::placement,
};

/// These are a header's stamp and frame.
type Header = (Time, String);

pub struct StampedPose {
    pub seconds: f64,
    pub frame: String,
    /// The name is empty where the message gives none.
    pub child: String,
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

fn stamped((stamp, frame): Header, child: String, Pose { position: at, orientation: q }: Pose) -> StampedPose {
    let seconds = (f64::from(stamp.sec) * 1e9 + f64::from(stamp.nanosec)) / 1e9;
    StampedPose { seconds, frame, child, placement: placement([at.x, at.y, at.z, q.x, q.y, q.z, q.w]), speed: None }
}

pub fn pose(type_name: &str, bytes: &[u8]) -> Result<StampedPose, RosError> {
    if type_name != Topic::Odometry.type_name() {
        return from_cdr(bytes).map(|(header, pose)| stamped(header, String::new(), pose));
    }
    let (header, child, pose, twist) = from_cdr::<(Header, String, PoseWithCovariance, Twist)>(bytes)?;
    Ok(StampedPose { speed: Some(twist.linear.x.hypot(twist.linear.y)), ..stamped(header, child, pose.pose) })
}

/// A transform has the layout of a pose.
pub fn transforms(bytes: &[u8]) -> Result<Vec<StampedPose>, RosError> {
    let all: Vec<(Header, String, Pose)> = from_cdr(bytes)?;
    Ok(all.into_iter().map(|(header, child, pose)| stamped(header, child, pose)).collect())
}
