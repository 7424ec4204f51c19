//! What the renderer draws, as plain data: tiles, points, rasters and the camera. Internal: not a public interface.

mod actor;
mod bounds;
mod callouts;
mod camera;
mod controller;
mod detail;
mod feature;
mod layer;
mod material;
mod placement;
mod points;
mod raster;
mod region;
mod tile;
mod tile_cache;
mod tile_filter;

pub use actor::{ActorInstance, ActorMesh, Actors};
pub use bounds::Bounds;
pub use callouts::{Rectangle, place_callouts};
pub use camera::{Camera, Ray};
pub use controller::{CameraController, FollowMode};
pub use detail::{Detail, TileSpec};
pub use feature::{FeatureId, LaneColours, Presence, Style};
pub use layer::{Layer, Layers};
pub use material::{DIMMING, HIGHLIGHT_STRENGTH, Material, Palette, Pattern, Theme};
pub use placement::Placement;
pub use points::{Point, Points};
pub use raster::{Image, Raster, RasterVertex};
pub use region::TileRegion;
pub use tile::{Batch, Instance, Pass, StripeVertex, SurfaceVertex, Tile, TileBytes, draw_calls};
pub use tile_cache::{CachedTile, TileCache, TileQuery, TileSelection};
