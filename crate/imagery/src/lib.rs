//! Reads orthophotos and GeoJSON. Internal: not a public interface.

mod error;
mod geojson;
mod photo;
mod pyramid;
mod sidecars;
mod tiff_photo;

pub use error::ImageryError;
pub use geojson::{Vectors, is_geojson};
pub use photo::{Photo, PhotoReader, is_photo};
pub use pyramid::{Pyramid, TILE_PIXELS};
