//! Reads Lanelet2 maps, Autoware's included, lowers them into the lane network, and checks, edits and writes them.
//! Internal: not a public interface.

mod check;
mod cut;
mod default_speeds;
mod edit;
mod format;
mod frame;
mod heights;
mod link;
mod lower;
mod mgrs_edge;
mod model;
mod numbers;
pub mod primitives;
mod projector;
mod records;
mod rules;
mod source_frame;
mod tags;
mod write;

pub use format::Lanelet2;
use frame::{Basis, MapFrame};
use lower::{Lowered, lower};
use model::Map;
pub use projector::{ExportFrame, Projector, ProjectorError};
pub use write::{Conversion, Losses, NOT_GEOREFERENCED};
