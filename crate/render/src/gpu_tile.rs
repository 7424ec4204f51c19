use glam::DVec3;
use roadlens_scene::{Batch, Bounds, CachedTile, Instance, Pass, TileBytes, TileSpec, draw_calls};

use crate::{
    error::UploadError,
    renderer::Renderer,
    resource::{Buffer, ResourceId, Triangles},
};

/// A tile's triangles and lines in the GPU's memory.
pub struct GpuTile {
    pub(crate) id: ResourceId,
    pub origin: DVec3,
    pub bounds: Bounds,
    spec: TileSpec,
    pub(crate) is_backdrop: bool,
    /// The buffer holds the instances.
    surfaces: Option<(Triangles, Buffer)>,
    batches: Vec<Batch>,
    /// A copy of what [`Self::set_instances`] last wrote.
    replaced_instances: Vec<u8>,
    stripes: Option<Triangles>,
    pub(crate) widest_stripe: f32,
}

impl CachedTile for GpuTile {
    fn spec(&self) -> TileSpec {
        self.spec
    }

    fn draw_calls(&self) -> usize {
        draw_calls(&self.batches, self.stripes.is_some())
    }

    fn bytes(&self) -> u64 {
        let surfaces = self.surfaces.as_ref().map_or(0, |(triangles, instances)| triangles.bytes() + instances.size());
        surfaces + self.stripes.as_ref().map_or(0, Triangles::bytes)
    }
}

impl GpuTile {
    pub fn new(renderer: &Renderer, tile: TileBytes) -> Result<Self, UploadError> {
        let surfaces = match renderer.upload_triangles(tile.surfaces)? {
            Some(triangles) => Some((triangles, renderer.upload(tile.instances, wgpu::BufferUsages::VERTEX)?)),
            None => None,
        };
        Ok(Self {
            id: ResourceId::next(),
            origin: tile.origin,
            bounds: tile.bounds,
            spec: tile.spec,
            is_backdrop: tile.is_backdrop,
            surfaces,
            batches: tile.batches,
            replaced_instances: Vec::new(),
            stripes: renderer.upload_triangles(tile.stripes)?,
            widest_stripe: tile.widest_stripe,
        })
    }

    /// Replaces the instances of each batch. Their positions are relative to `origin`, which becomes the tile's.
    pub fn set_instances(&mut self, renderer: &Renderer, origin: DVec3, instances: &[Vec<Instance>]) {
        let Some((_, buffer)) = &mut self.surfaces else { return };
        self.origin = origin;
        let (mut bytes, mut lists) = (Vec::new(), instances.iter());
        for batch in &mut self.batches {
            let first = (bytes.len() / size_of::<Instance>()) as u32;
            let list = lists.next().map_or(&[][..], Vec::as_slice);
            batch.instances = [first, first + list.len() as u32];
            bytes.extend_from_slice(bytemuck::cast_slice(list));
        }
        if bytes != self.replaced_instances {
            if buffer.size() < bytes.len() as u64 {
                *buffer = renderer.buffer(2 * bytes.len(), wgpu::BufferUsages::VERTEX);
            }
            renderer.queue.write_buffer(buffer, 0, &bytes);
            self.replaced_instances = bytes;
        }
    }

    /// Returns what can change while the tile keeps its id, apart from the origin.
    pub(crate) fn mutable_bytes(&self) -> [&[u8]; 2] {
        [bytemuck::cast_slice(&self.batches), &self.replaced_instances]
    }

    pub(crate) fn draw_surfaces(&self, pass: &mut wgpu::RenderPass, passes: &[Pass]) {
        let Some((triangles, instances)) = &self.surfaces else { return };
        let batches = self.batches.iter().filter(|batch| passes.iter().any(|wanted| *wanted as u32 == batch.pass));
        let has_instances = |Batch { instances: [first, end], .. }: &&Batch| first < end;
        for Batch { indices: [from, to], instances: [first, end], .. } in batches.filter(has_instances) {
            triangles.bind(pass);
            // WebGL2 cannot start a draw at a later instance, but it can bind a later part of the buffer.
            pass.set_vertex_buffer(1, instances.slice(u64::from(*first) * size_of::<Instance>() as u64..));
            pass.draw_indexed(*from..*to, 0, 0..end - first);
        }
    }

    pub(crate) fn draw_stripes(&self, pass: &mut wgpu::RenderPass) {
        if let Some(stripes) = &self.stripes {
            stripes.draw(pass);
        }
    }
}
