//! Reads point clouds, and keeps them in an octree with levels of detail. Internal: not a public interface.

mod detail;
mod las;
mod morton;
mod octree;
mod opening;
mod pcd;
mod reader;
mod search;

pub use octree::{Octree, OctreeBuilder};
pub use opening::is_cloud;
pub use reader::{CloudError, CloudPoint, CloudReader, CloudSystem};
