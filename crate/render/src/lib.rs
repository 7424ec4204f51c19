//! Draws a scene with wgpu, within WebGL2's limits. Internal: not a public interface.

mod cast;
mod frame;
mod gpu_tile;
mod pipelines;
mod renderer;
mod stage;
mod tables;

pub use gpu_tile::GpuTile;
pub use renderer::{Renderer, StartError};
pub use stage::{Highlight, Stage};
