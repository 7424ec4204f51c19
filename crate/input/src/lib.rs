//! Finds, unpacks and sorts the files of one map. Internal: not a public interface.

mod archive;
mod clouds;
mod file_kind;
mod selection;
mod sorting;

pub use clouds::is_cloud_of_folder;
pub use file_kind::{PROJECTOR_FILE, SIDECAR_SUFFIX, is_companion, lfs_fault, room_after};
pub use selection::{Entry, is_hidden, select, why_passed_over};
pub use sorting::{ElevationFiles, Inputs, no_map};

/// The formats that files are held against. The first reads any file that none recognises, and says what is wrong.
pub type Formats = &'static [&'static dyn roadlens_format::Format];
