//! A network, or a part of it, as a file for other tools. Internal: not a public interface.

mod geojson;
mod glb;
mod lane_graph;
mod lanelet2;
mod lanelet2_losses;
mod listing;
mod losses;
mod meshes;
mod obj;
mod opendrive;
mod options;
mod scope;
mod welder;
mod writing;

pub use lanelet2::ProjectorFile;
pub use options::{ExportError, ExportFormat, ExportOptions};
pub use writing::{Exported, export};
