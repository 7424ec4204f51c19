//! Draws meshes, lines, points and rasters with wgpu, within WebGL2's limits. Internal: not a public interface.
//!
//! A [`Scene`] holds keyed [`Group`]s, each with a map's tiles and keyed [`Drawable`]s. A [`DrawList`] is one frame of
//! a scene. It is drawn to a [`Canvas`] or a [`TextureTarget`], and its [`FrameKey`] tells whether that is needed.

mod canvas;
mod draw_list;
mod drawable;
mod error;
mod feature_tables;
mod gpu_points;
mod gpu_raster;
mod gpu_tile;
mod group;
mod keyed_list;
mod pipelines;
mod render_pass;
mod renderer;
mod resource;
mod scene;
mod texture_target;
mod tint_table;
mod uniforms;

pub use canvas::Canvas;
pub use draw_list::{DrawList, DrawOptions, FrameKey};
pub use drawable::{Drawable, PointHeights, PointSize, Shape, Tint};
pub use error::{DrawError, ReadBackError, StartError, UploadError};
pub use gpu_points::GpuPoints;
pub use gpu_raster::GpuRaster;
pub use gpu_tile::GpuTile;
pub use group::Group;
pub use keyed_list::KeyedList;
pub use renderer::Renderer;
pub use scene::{Scene, TileRequest};
pub use texture_target::TextureTarget;
