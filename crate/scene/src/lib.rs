//! What the renderer draws, as plain data: tiles, materials and the camera. Internal: not a public interface.

mod atlas;
mod bounds;
mod camera;
mod detail;
mod feature;
mod figure;
mod layer;
mod material;
mod placement;
mod region;
mod rig;
mod tile;

pub use atlas::{Atlas, Choice, Demand, Held};
pub use bounds::Bounds;
pub use camera::{Camera, Ray};
pub use detail::{Detail, Recipe};
pub use feature::{FeatureId, LaneColours, Presence, Style};
pub use figure::{Figure, Puppet, Troupe};
pub use layer::{Layer, Layers};
pub use material::{Material, Palette, Pattern, Theme};
pub use placement::Placement;
pub use region::Region;
pub use rig::{Rig, Seat};
pub use tile::{Batch, Instance, Pass, StripeVertex, SurfaceVertex, Tile, TileBytes, draw_calls};
