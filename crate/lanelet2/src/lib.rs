//! Reads Lanelet2 maps, Autoware's included, and lowers them into the lane network. Internal: not a public interface.

mod frame;
mod lower;
mod model;
mod projector;
mod read;
mod tags;

pub use frame::Frame;
pub use lower::lower;
pub use model::Map;
pub use projector::Projector;
pub use read::read;
