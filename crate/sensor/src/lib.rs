//! A lidar and a depth camera, which cast rays at triangles. Internal: not a public interface.
//!
//! A sensor's own frame has x ahead, y to the left and z up.

mod camera_recording;
mod class;
mod error;
mod lidar;
mod options;
mod pcd;
mod pinhole;
mod scenery;
mod sensors;
mod solid;
mod surroundings;

pub use camera_recording::CameraRecording;
pub use class::Class;
pub use error::SensorError;
pub use lidar::{Lidar, Point};
pub use options::{CameraOptions, LidarOptions, Pose};
pub use pcd::write_pcd;
pub use pinhole::{DEPTH_STEPS_PER_METRE, Pinhole};
pub use scenery::SensorInput;
pub use sensors::{Scan, Sensors};
pub use solid::TriangleBvh;
pub use surroundings::Surroundings;
