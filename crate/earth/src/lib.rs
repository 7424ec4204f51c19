//! A map's place on Earth, and the ground there. Internal: not a public interface.
//!
//! Geographic points are longitude and latitude on WGS 84, in degrees. Errors are sentences for the user.

mod elevation_model;
mod georeference;
mod projection;

pub use elevation_model::ElevationModel;
pub use georeference::Georeference;
pub use projection::Projection;
