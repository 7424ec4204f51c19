//! A lidar and a depth camera, which cast rays at triangles. Internal: not a public interface.
//!
//! A sensor's own frame has x ahead, y to the left and z up.

mod class;
mod lidar;
mod pcd;
mod pinhole;
mod solid;
mod surroundings;

pub use class::Class;
pub use lidar::{Lidar, Point};
pub use pcd::write_pcd;
pub use pinhole::{DEPTH_STEPS_PER_METRE, Pinhole};
pub use solid::Solid;
pub use surroundings::Surroundings;
