//! Triangles for lanes, junctions, markings and models, and their packing into tiles. Internal: not a public interface.

mod fixtures;
mod junction;
mod mesher;
mod models;
mod overlays;
mod patch;
mod seams;
mod stripe;
mod tiles;
mod tiling;
mod walls;

pub use junction::check_junctions;
pub use mesher::{Chunk, FINEST, Plan};
pub use overlays::{arrows_tile, highlight_tile, route_tile};
pub use patch::{Owner, Patch};
pub use stripe::Stripe;
pub use tiles::car_tile;
pub use tiling::Tiling;
