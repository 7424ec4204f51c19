//! Reads Lanelet2 maps, Autoware's included, lowers them into the lane network, and checks, edits and writes them.
//! Internal: not a public interface.

mod check;
mod cut;
mod edit;
mod frame;
mod lower;
mod mgrs_edge;
mod model;
mod projector;
mod read;
pub mod rules;
mod source_frame;
mod tags;
mod write;

pub use cut::Cut;
pub use edit::{Editor, LANE_TYPES};
pub use frame::{Basis, MapFrame};
pub use lower::{Lowered, lower};
pub use model::Map;
pub use projector::{ExportFrame, Projector};
pub use read::read;
pub use write::{Conversion, Losses, localised};
