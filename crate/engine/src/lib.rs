//! The registry of formats, an open map, and the requests that a page can make. Internal: not a public interface.

mod baking;
mod checking;
mod editing;
mod elevation;
mod exporting;
mod map;
pub mod protocol;
mod reading;
mod registry;
mod reviewing;
mod snapshot;

pub use checking::{Coverage, check};
pub use editing::EditedFiles;
pub use map::{Map, Options};
pub use registry::{FORMATS, PROFILES, rules, rules_with_profiles};
pub use reviewing::read_settings;
pub use snapshot::MapSnapshot;
