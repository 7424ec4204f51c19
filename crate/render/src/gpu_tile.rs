use std::sync::atomic::{AtomicU32, Ordering};

use glam::DVec3;
use roadlens_scene::{Batch, Bounds, Held, Instance, Pass, TileBytes, TileSpec, draw_calls};

use crate::Renderer;

static TILES_MADE: AtomicU32 = AtomicU32::new(0);

/// Frees its memory at once, which WebGPU would otherwise keep until the next garbage collection.
struct Buffer(wgpu::Buffer);

impl Drop for Buffer {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

/// A tile in the GPU's memory. Each pair is vertices and indices.
pub struct GpuTile {
    pub(crate) serial: u32,
    pub origin: DVec3,
    pub(crate) bounds: Bounds,
    spec: TileSpec,
    pub(crate) is_backdrop: bool,
    /// With the instances.
    surfaces: Option<([Buffer; 2], Buffer)>,
    batches: Vec<Batch>,
    stripes: Option<[Buffer; 2]>,
    pub(crate) widest_stripe: f32,
}

fn bind(pass: &mut wgpu::RenderPass, [vertices, indices]: &[Buffer; 2]) {
    pass.set_vertex_buffer(0, vertices.0.slice(..));
    pass.set_index_buffer(indices.0.slice(..), wgpu::IndexFormat::Uint32);
}

impl Held for GpuTile {
    fn spec(&self) -> TileSpec {
        self.spec
    }

    fn draw_calls(&self) -> usize {
        draw_calls(&self.batches, self.stripes.is_some())
    }

    fn bytes(&self) -> u64 {
        let surfaces = self.surfaces.iter().flat_map(|(triangles, instances)| triangles.iter().chain([instances]));
        surfaces.chain(self.stripes.iter().flatten()).map(|buffer| buffer.0.size()).sum()
    }
}

impl GpuTile {
    /// Nothing where a buffer would be too large for the device. That would end wgpu on WebGL2, and blank every
    /// picture with the tile in it on WebGPU.
    pub fn new(renderer: &Renderer, tile: TileBytes) -> Option<Self> {
        let buffers = [tile.surfaces[0], tile.surfaces[1], tile.stripes[0], tile.stripes[1], tile.instances];
        if buffers.iter().any(|bytes| bytes.len() as u64 > renderer.max_buffer_size) {
            return None;
        }
        let upload = |bytes: &[u8], usage| {
            let buffer = renderer.buffer(bytes.len(), usage);
            renderer.queue.write_buffer(&buffer, 0, bytes);
            Buffer(buffer)
        };
        let [surfaces, stripes] = [tile.surfaces, tile.stripes].map(|[vertices, indices]| {
            (!indices.is_empty())
                .then(|| [upload(vertices, wgpu::BufferUsages::VERTEX), upload(indices, wgpu::BufferUsages::INDEX)])
        });
        let surfaces = surfaces.map(|triangles| (triangles, upload(tile.instances, wgpu::BufferUsages::VERTEX)));
        let TileBytes { origin, bounds, spec, is_backdrop, batches, widest_stripe, .. } = tile;
        let serial = TILES_MADE.fetch_add(1, Ordering::Relaxed);
        Some(Self { serial, origin, bounds, spec, is_backdrop, surfaces, batches, stripes, widest_stripe })
    }

    /// Gives each batch other instances, and the tile another origin.
    pub(crate) fn repopulate(&mut self, renderer: &Renderer, origin: DVec3, instances: &[Vec<Instance>]) {
        let Some((_, buffer)) = &mut self.surfaces else { return };
        let mut bytes = Vec::new();
        for (batch, own) in self.batches.iter_mut().zip(instances) {
            let first = (bytes.len() / size_of::<Instance>()) as u32;
            batch.instances = [first, first + own.len() as u32];
            bytes.extend_from_slice(bytemuck::cast_slice(own));
        }
        if buffer.0.size() < bytes.len() as u64 {
            *buffer = Buffer(renderer.buffer(2 * bytes.len(), wgpu::BufferUsages::VERTEX));
        }
        renderer.queue.write_buffer(&buffer.0, 0, &bytes);
        self.origin = origin;
    }

    pub(crate) fn draw_surfaces(&self, pass: &mut wgpu::RenderPass, passes: &[Pass]) {
        let Some((triangles, instances)) = &self.surfaces else { return };
        let batches = self.batches.iter().filter(|batch| passes.iter().any(|wanted| *wanted as u32 == batch.pass));
        let is_populated = |Batch { instances: [first, end], .. }: &&Batch| first < end;
        for Batch { indices: [from, to], instances: [first, end], .. } in batches.filter(is_populated) {
            bind(pass, triangles);
            // WebGL2 cannot start a draw at a later instance, but it can bind a later part of the buffer.
            pass.set_vertex_buffer(1, instances.0.slice(u64::from(*first) * size_of::<Instance>() as u64..));
            pass.draw_indexed(*from..*to, 0, 0..end - first);
        }
    }

    pub(crate) fn draw_stripes(&self, pass: &mut wgpu::RenderPass) {
        if let Some(stripes @ [_, indices]) = &self.stripes {
            bind(pass, stripes);
            pass.draw_indexed(0..(indices.0.size() / 4) as u32, 0, 0..1);
        }
    }
}
