//! Reads ASAM OpenDRIVE 1.1 to 1.9 and lowers it into the lane network. Internal: not a public interface.

mod lower;
mod model;
mod read;

pub use lower::{lane_at, lower};
pub use model::Map;
pub use read::read;
