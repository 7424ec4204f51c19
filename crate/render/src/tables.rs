//! What the shader looks up by feature. It is in textures, because WebGL2 has no storage buffers.

use crate::Renderer;

/// The least texture size that WebGL2 promises. The shader has the same number.
const WIDTH: u32 = 2048;

pub struct Table {
    texture: wgpu::Texture,
}

impl Table {
    /// What does not fit the largest texture is left out.
    fn new(renderer: &Renderer, format: wgpu::TextureFormat, bytes: &[u8]) -> Self {
        let row_bytes = WIDTH * format.block_copy_size(None).unwrap_or(1);
        let rows = (bytes.len() as u32).div_ceil(row_bytes).clamp(1, WIDTH);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = renderer.texture([WIDTH, rows], format, 1, usage);
        let mut bytes = bytes.to_vec();
        bytes.resize((rows * row_bytes) as usize, 0);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: None };
        renderer.queue.write_texture(texture.as_image_copy(), &bytes, layout, texture.size());
        Self { texture }
    }

    pub fn of_bytes(renderer: &Renderer, bytes: &[u8]) -> Self {
        Self::new(renderer, wgpu::TextureFormat::R8Uint, bytes)
    }

    pub fn of_words(renderer: &Renderer, words: &[u32]) -> Self {
        Self::new(renderer, wgpu::TextureFormat::R32Uint, bytemuck::cast_slice(words))
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.texture.destroy();
    }
}

/// Binds the frame's uniforms, with the tables of presences and lane colours.
pub fn bind(renderer: &Renderer, tables: [&Table; 2]) -> wgpu::BindGroup {
    let [presences, colours] = tables.map(|table| table.texture.create_view(&Default::default()));
    renderer.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &renderer.pipelines.frame_bindings,
        entries: &[
            wgpu::BindGroupEntry { binding: 0, resource: renderer.frame.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(&presences) },
            wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::TextureView(&colours) },
        ],
    })
}
