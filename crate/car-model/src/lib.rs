//! Reads a user's `.glb` as the model of the ego. Internal: not a public interface.

mod error;
mod fitting;
mod glb_reader;

pub use error::ModelError;
pub use fitting::{CarModel, Fitting};
pub use glb_reader::MAX_MODEL_BYTES;
