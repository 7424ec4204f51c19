//! Reads Lanelet2 maps, Autoware's included, lowers them into the lane network, and checks them.
//! Internal: not a public interface.

mod check;
mod controls;
mod cut;
mod frame;
mod lower;
mod model;
mod projector;
mod read;
pub mod rules;
mod tags;

pub use controls::controls;
pub use cut::Cut;
pub use frame::{Basis, Frame};
pub use lower::{Lowered, lower};
pub use model::Map;
pub use projector::Projector;
pub use read::read;
