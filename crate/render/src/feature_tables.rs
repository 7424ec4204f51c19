//! What the shaders look up by feature. The tables are textures, because WebGL2 has no storage buffers.

use crate::{
    renderer::{Renderer, texture_2d},
    resource::{Buffer, ResourceId, Texture},
    uniforms::GroupUniforms,
};

/// The least texture size that WebGL2 promises. The shader has the same number.
const WIDTH: u32 = 2048;

/// Entries that do not fit the largest texture are left out.
fn table(renderer: &Renderer, format: wgpu::TextureFormat, bytes: &[u8]) -> Texture {
    let row_bytes = WIDTH * format.block_copy_size(None).unwrap_or(1);
    let rows = (bytes.len() as u32).div_ceil(row_bytes).clamp(1, WIDTH);
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let texture = renderer.texture(&texture_2d([WIDTH, rows], format, usage));
    let mut bytes = bytes.to_vec();
    bytes.resize((rows * row_bytes) as usize, 0);
    renderer.write_texture(&texture, 0, &bytes);
    texture
}

fn bind(renderer: &Renderer, uniforms: &Buffer, tables: [&Texture; 2]) -> wgpu::BindGroup {
    let views = tables.map(Texture::view);
    let [presences, colours] = views.each_ref().map(wgpu::BindingResource::TextureView);
    renderer.bind(&renderer.pipelines.group_layout, &[uniforms.as_entire_binding(), presences, colours])
}

/// A group's tables of visibility and lane colours, bound together with its uniforms.
pub struct FeatureTables {
    /// The id changes whenever a table does.
    pub id: ResourceId,
    pub presence_count: u32,
    pub coloured_lanes: u32,
    pub uniforms: Buffer,
    pub bind_group: wgpu::BindGroup,
    presences: Texture,
    colours: Texture,
}

impl FeatureTables {
    pub fn new(renderer: &Renderer) -> Self {
        let uniforms = renderer.buffer(size_of::<GroupUniforms>(), wgpu::BufferUsages::UNIFORM);
        let presences = table(renderer, wgpu::TextureFormat::R8Uint, &[]);
        let colours = table(renderer, wgpu::TextureFormat::R32Uint, &[]);
        let bind_group = bind(renderer, &uniforms, [&presences, &colours]);
        Self { id: ResourceId::next(), presence_count: 0, coloured_lanes: 0, uniforms, bind_group, presences, colours }
    }

    pub fn set_presences(&mut self, renderer: &Renderer, presences: &[u8]) {
        self.presence_count = presences.len() as u32;
        self.presences = table(renderer, self.presences.format(), presences);
        self.bind_again(renderer);
    }

    pub fn set_lane_colours(&mut self, renderer: &Renderer, words: &[u32]) {
        self.coloured_lanes = words.get(1).map_or(0, |first| first.saturating_sub(2));
        self.colours = table(renderer, self.colours.format(), bytemuck::cast_slice(words));
        self.bind_again(renderer);
    }

    fn bind_again(&mut self, renderer: &Renderer) {
        self.id = ResourceId::next();
        self.bind_group = bind(renderer, &self.uniforms, [&self.presences, &self.colours]);
    }

    /// Returns whether single lanes are coloured or hidden, so that tiles must hold the lanes one by one.
    pub fn styles_single_lanes(&self) -> bool {
        self.coloured_lanes > 0 || self.presence_count > 0
    }
}
