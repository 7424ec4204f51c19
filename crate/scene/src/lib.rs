//! What the renderer draws, as plain data: tiles, materials and the camera. Internal: not a public interface.

mod camera;
mod detail;
mod material;
mod placement;
mod rig;
mod tile;

pub use camera::{Camera, Ray};
pub use detail::Detail;
pub use material::{Material, Palette, Theme};
pub use placement::Placement;
pub use rig::Rig;
pub use tile::{Bounds, FeatureId, StripeVertex, SurfaceVertex, Tile, TileBytes};
