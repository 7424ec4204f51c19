use glam::DVec3;
use roadlens_scene::{Bounds, Points};

use crate::{
    error::UploadError,
    renderer::Renderer,
    resource::{Buffer, ResourceId},
};

/// Points in the GPU's memory.
pub struct GpuPoints {
    pub(crate) id: ResourceId,
    pub(crate) origin: DVec3,
    pub(crate) bounds: Bounds,
    pipeline: wgpu::RenderPipeline,
    buffer: Buffer,
    count: u32,
}

impl GpuPoints {
    pub fn new(renderer: &Renderer, points: &Points) -> Result<Self, UploadError> {
        Ok(Self {
            id: ResourceId::next(),
            origin: points.origin,
            bounds: points.bounds(),
            pipeline: renderer.pipelines.points(&renderer.device).clone(),
            buffer: renderer.upload(bytemuck::cast_slice(&points.points), wgpu::BufferUsages::VERTEX)?,
            count: points.points.len() as u32,
        })
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass) {
        if self.count > 0 {
            pass.set_pipeline(&self.pipeline);
            pass.set_vertex_buffer(0, self.buffer.slice(..));
            pass.draw(0..4, 0..self.count);
        }
    }
}
