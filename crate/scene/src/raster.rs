use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use crate::Bounds;

/// Gamma-encoded RGBA pixels with straight alpha, in rows from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// The width and the height.
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 4]>,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct RasterVertex {
    pub position: [f32; 3],
    /// Texture coordinates run from (0, 0) at the image's top left corner to (1, 1) at its bottom right corner.
    pub uv: [f32; 2],
}

/// An image on triangles, with f32 positions relative to an f64 origin. A fine mesh can reproject or drape the image.
#[derive(Clone, Debug)]
pub struct Raster {
    pub image: Image,
    pub origin: DVec3,
    pub vertices: Vec<RasterVertex>,
    pub indices: Vec<u32>,
}

impl Raster {
    /// Lays an image on a square grid of offsets from an origin, in rows from its top left corner.
    pub fn grid(image: Image, origin: DVec3, offsets: &[[f32; 3]]) -> Self {
        let side = (offsets.len() as u32).isqrt().max(2);
        let vertex = |(index, position): (u32, &[f32; 3])| RasterVertex {
            position: *position,
            uv: [index % side, index / side].map(|steps| steps as f32 / (side - 1) as f32),
        };
        let corners = (0..side * (side - 1)).filter(|corner| corner % side + 1 < side);
        let indices = corners.flat_map(|corner| [0, side, 1, 1, side, side + 1].map(|step| corner + step)).collect();
        Self { image, origin, vertices: (0..).zip(offsets).map(vertex).collect(), indices }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around_offsets(self.origin, self.vertices.iter().map(|vertex| vertex.position))
    }
}
