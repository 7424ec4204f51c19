//! Reads ASAM OpenDRIVE 1.1 to 1.9, lowers it into the lane network, and checks and edits it. Internal: not a public interface.

pub mod asam;
mod check;
mod cut;
mod edit;
mod lower;
mod model;
mod read;
pub mod rules;
mod vocabulary;

pub use cut::Cut;
pub use edit::{Editor, LANE_TYPES};
pub use lower::{Lowered, lane_at, lower};
pub use model::Map;
pub use read::read;
