use glam::DVec3;
use roadlens_scene::{Bounds, Detail, TileBytes};

use crate::Renderer;

pub struct Triangles {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
}

/// A tile in the GPU's memory.
pub struct GpuTile {
    pub(crate) origin: DVec3,
    pub(crate) bounds: Bounds,
    pub(crate) detail: Detail,
    pub(crate) surfaces: Option<Triangles>,
    pub(crate) shadow_index_count: u32,
    pub(crate) stripes: Option<Triangles>,
}

impl GpuTile {
    pub fn new(renderer: &Renderer, tile: &TileBytes) -> Self {
        let upload = |bytes: &[u8], usage| {
            let buffer = renderer.buffer(bytes.len(), usage);
            renderer.queue.write_buffer(&buffer, 0, bytes);
            buffer
        };
        let [surfaces, stripes] = [tile.surfaces, tile.stripes].map(|[vertices, indices]| {
            (!indices.is_empty()).then(|| Triangles {
                vertices: upload(vertices, wgpu::BufferUsages::VERTEX),
                indices: upload(indices, wgpu::BufferUsages::INDEX),
            })
        });
        Self {
            origin: tile.origin,
            bounds: tile.bounds,
            detail: tile.detail,
            surfaces,
            shadow_index_count: tile.shadow_index_count,
            stripes,
        }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.surfaces.iter().chain(&self.stripes).map(|part| part.vertices.size() + part.indices.size()).sum()
    }
}

impl Triangles {
    /// As far as `index_limit`.
    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass, index_limit: u32) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..index_limit.min((self.indices.size() / 4) as u32), 0, 0..1);
    }
}

impl Drop for Triangles {
    /// WebGPU would otherwise keep the memory until the next garbage collection.
    fn drop(&mut self) {
        self.vertices.destroy();
        self.indices.destroy();
    }
}
