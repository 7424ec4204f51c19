//! A map's place on Earth, and the ground there. Internal: not a public interface.
//!
//! Geographic points are longitude and latitude on WGS 84, in degrees.

mod definition;
mod elevation_model;
mod epsg;
mod georeference;
mod mgrs;
mod projection;
mod tangent_plane;

pub use elevation_model::{ElevationError, ElevationModel};
pub use georeference::Georeference;
pub use mgrs::MgrsSquare;
pub use projection::{Projection, ProjectionError};
