//! Georeferencing, GeoTIFF and elevation models. Internal: not a public interface.
//!
//! Geographic points are longitude and latitude on WGS 84, in degrees.

mod definition;
mod elevation_model;
mod epsg;
mod error;
mod georeference;
pub mod geotiff;
mod mgrs;
mod projection;
mod tangent_plane;
mod wkt;

pub use elevation_model::{ElevationError, ElevationModel};
#[cfg(target_arch = "wasm32")]
pub use epsg::provide_epsg_table;
pub use error::{ProjectionError, SystemError};
pub use georeference::{Georeference, OutsideProjection};
pub use mgrs::MgrsSquare;
pub use projection::Projection;
pub use wkt::Wkt;
