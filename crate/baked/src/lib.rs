//! A map as tiles and shards for a static host. Internal: not a public interface.
//!
//! docs/baking.md lists the files. They are a stored format: `tests/baked` holds a copy of each version.

mod layout;
mod read;
mod write;

pub use layout::{MANIFEST, Manifest, VERSION};
pub use read::{BakedFolder, BakedMap};
pub use write::{BakeError, Baking};
