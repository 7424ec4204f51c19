//! Triangles for lanes, junctions, markings and models, and their packing into tiles. Internal: not a public interface.

mod actor_meshes;
mod changes;
mod chunk;
mod earthworks;
mod feature;
mod guides;
mod highlight;
mod junction;
mod line_builder;
mod lod;
mod materials;
mod mesher;
mod models;
mod objects;
mod observations;
mod packer;
mod parts;
mod patch;
mod picking;
mod plan;
mod preview;
mod rails;
mod regions;
mod ribbons;
mod route;
mod rows;
mod runs;
mod seams;
mod stripe;
mod tiling;
mod walls;

pub use actor_meshes::{Facet, actor_mesh_patches, actor_meshes_tile, cloud_tile};
pub use chunk::Chunk;
pub use feature::{feature, feature_count};
pub use guides::layer_legend;
pub use highlight::{highlight_tile, lone_highlight_tile};
pub use junction::check_junctions;
pub use lod::FINEST;
pub use models::{
    car::{HUBS, TAIL_LAMP_SIZE, TAIL_LAMPS},
    pedestrian::HIPS,
    signs::lamp_box,
};
pub use observations::{car_tile, lines_tile, path_tile, prisms_tile};
pub use patch::{MeshPatch, Owner};
pub use picking::{ObjectHit, ObjectIndex, markings_at};
pub use plan::Plan;
pub use preview::preview_tile;
pub use route::route_tile;
pub(crate) use stripe::Stripe;
pub use tiling::{Tiling, lane_tiles};
