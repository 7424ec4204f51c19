//! Triangles for lanes, junctions, markings and models, and their packing into tiles. Internal: not a public interface.

mod junction;
mod mesher;
mod models;
mod patch;
mod seams;
mod stripe;
mod tiles;
mod walls;

pub use mesher::{Chunk, FINEST, Mesher};
pub use patch::{Owner, Patch};
pub use stripe::Stripe;
pub use tiles::{TiledMap, car_tile, highlight_tile, lane_feature, tile_map};
