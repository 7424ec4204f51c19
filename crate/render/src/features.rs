use roadlens_scene::{FeatureId, Material, Theme};

use crate::Renderer;

/// The least texture size that WebGL2 promises. The shader has the same number.
const WIDTH: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Hovered,
    Selected,
}

/// Each feature's colour, rank and highlight, in a texture because WebGL2 has no storage buffers.
pub struct FeatureTable {
    materials: Vec<Material>,
    texture: wgpu::Texture,
    theme: Option<Theme>,
    highlights: [Option<FeatureId>; 2],
    pub bind_group: wgpu::BindGroup,
}

impl FeatureTable {
    pub fn new(renderer: &Renderer, materials: Vec<Material>) -> Self {
        let size = [WIDTH, (materials.len() as u32).div_ceil(WIDTH).max(1)];
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = renderer.texture(size, wgpu::TextureFormat::Rgba8Uint, 1, usage);
        let view = texture.create_view(&Default::default());
        let bind_group = renderer.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &renderer.pipelines.bindings,
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: renderer.frame.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(&view) },
            ],
        });
        Self { materials, texture, theme: None, highlights: [None; 2], bind_group }
    }

    /// Uploads what differs from the last call. `highlights` goes by [`Highlight`].
    pub fn update(&mut self, queue: &wgpu::Queue, theme: Theme, highlights: [Option<FeatureId>; 2]) {
        let before = std::mem::replace(&mut self.highlights, highlights);
        if self.theme.replace(theme) != Some(theme) {
            self.upload(queue, theme, 0..self.texture.height());
        } else if before != highlights {
            for row in before.into_iter().chain(highlights).flatten().map(|feature| feature.0 / WIDTH) {
                self.upload(queue, theme, row..row + 1);
            }
        }
    }

    fn upload(&self, queue: &wgpu::Queue, theme: Theme, rows: std::ops::Range<u32>) {
        let texel = |feature: u32| {
            let Some(material) = self.materials.get(feature as usize) else { return [0; 4] };
            let [_, red, green, blue] = material.colour(theme).to_be_bytes();
            let highlight = self
                .highlights
                .iter()
                .rposition(|lit| *lit == Some(FeatureId(feature)))
                .map_or(0, |kind| kind as u8 + 1);
            [red, green, blue, highlight << 4 | material.rank()]
        };
        let texels: Vec<_> = (rows.start * WIDTH..rows.end * WIDTH).map(texel).collect();
        queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y: rows.start, z: 0 },
                ..self.texture.as_image_copy()
            },
            bytemuck::cast_slice(&texels),
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(WIDTH * 4), rows_per_image: None },
            wgpu::Extent3d { width: WIDTH, height: rows.end - rows.start, depth_or_array_layers: 1 },
        );
    }
}
