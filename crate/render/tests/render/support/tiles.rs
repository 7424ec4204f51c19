//! Tiles with one simple shape.

use glam::DVec3;
use roadlens_render::GpuTile;
use roadlens_scene::{Batch, Bounds, Detail, Instance, Material, Pass, StripeVertex, Style, SurfaceVertex, Tile};

use super::gpu::upload;

const QUAD: [u32; 6] = [0, 1, 2, 2, 1, 3];
const CORNERS: [[f32; 2]; 4] = [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]];

fn empty(origin: DVec3, size: f32) -> Tile {
    Tile {
        origin,
        bounds: Bounds { min: origin, max: origin }.grown(size.into()),
        spec: Detail::FINEST.into(),
        is_backdrop: false,
        surface_vertices: Vec::new(),
        surface_indices: Vec::new(),
        instances: Vec::new(),
        batches: Vec::new(),
        stripe_vertices: Vec::new(),
        stripe_indices: Vec::new(),
        widest_stripe: 0.0,
    }
}

/// Returns a level square.
pub fn square(centre: DVec3, side: f32, material: Material) -> GpuTile {
    let (normal, style) = ([0, 0, 127, 0], Style::plain(material));
    let vertex =
        |[x, y]: [f32; 2]| SurfaceVertex { position: [x * side, y * side, 0.0], normal, chart: [0.0; 3], style };
    upload(&Tile {
        surface_vertices: CORNERS.map(vertex).into(),
        surface_indices: QUAD.into(),
        instances: vec![Instance::identity()],
        batches: vec![Batch { pass: Pass::Solid as u32, indices: [0, 6], instances: [0, 1] }],
        ..empty(centre, side)
    })
}

/// Returns a solid line along x.
pub fn line(centre: DVec3, length: f32, width: f32, material: Material) -> GpuTile {
    let vertex = |[x, y]: [f32; 2]| StripeVertex {
        position: [x * length, 0.0, 0.0],
        spread: [0.0, y * width, 0.0],
        dash: [0.5, 1.0],
        style: Style::plain(material),
    };
    upload(&Tile { stripe_vertices: CORNERS.map(vertex).into(), stripe_indices: QUAD.into(), ..empty(centre, length) })
}
