//! GPU resources that free their memory when dropped. WebGPU would otherwise keep it until a garbage collection.

use std::{
    ops::Deref,
    sync::atomic::{AtomicU32, Ordering},
};

/// Identifies data on the GPU. No two uploads have the same id.
#[derive(Clone, Copy, PartialEq)]
pub struct ResourceId(pub u32);

impl ResourceId {
    pub fn next() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

pub struct Buffer(pub wgpu::Buffer);

impl Deref for Buffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.0
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

pub struct Texture(pub wgpu::Texture);

impl Texture {
    pub fn view(&self) -> wgpu::TextureView {
        self.create_view(&Default::default())
    }

    pub fn has_size(&self, size: [u32; 2]) -> bool {
        [self.width(), self.height()] == size
    }
}

impl Deref for Texture {
    type Target = wgpu::Texture;

    fn deref(&self) -> &wgpu::Texture {
        &self.0
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

/// Vertices, and 32-bit indices of triangles.
pub struct Triangles {
    pub vertices: Buffer,
    pub indices: Buffer,
}

impl Triangles {
    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.bind(pass);
        pass.draw_indexed(0..(self.indices.size() / 4) as u32, 0, 0..1);
    }

    pub fn bytes(&self) -> u64 {
        self.vertices.size() + self.indices.size()
    }
}
