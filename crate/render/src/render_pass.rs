//! Encodes a draw list as one render pass, for any target.

use std::num::NonZero;

use roadlens_scene::Pass;

use crate::{
    draw_list::{DrawList, Geometry, Shading},
    pipelines::{DEPTH_FORMAT, DRAW_SLOT, FRAME_SLOT, GROUP_SLOT, Pipelines, SAMPLES},
    renderer::{Renderer, texture_2d},
    resource::{Buffer, Texture},
    uniforms::{DrawUniforms, FrameUniforms},
};

/// The shader has the same number of cells.
const BACKDROP_CELLS: u32 = 6 * 24;

/// A uniform buffer and its bind group.
struct Uniforms {
    buffer: Buffer,
    bind_group: wgpu::BindGroup,
}

impl Uniforms {
    /// `capacity` is the size of the buffer, and `bound` that of the part which a shader sees.
    fn new(renderer: &Renderer, layout: &wgpu::BindGroupLayout, capacity: usize, bound: usize) -> Self {
        let buffer = renderer.buffer(capacity, wgpu::BufferUsages::UNIFORM);
        let binding = wgpu::BufferBinding { buffer: &buffer, offset: 0, size: NonZero::new(bound as u64) };
        Self { bind_group: renderer.bind(layout, &[wgpu::BindingResource::Buffer(binding)]), buffer }
    }

    fn for_draws(renderer: &Renderer, bytes: usize) -> Self {
        let capacity = bytes.next_power_of_two().max(4096);
        Self::new(renderer, &renderer.pipelines.draw_layout, capacity, size_of::<DrawUniforms>())
    }
}

/// The buffers and attachments that a target keeps from frame to frame.
pub struct PassResources {
    frame: Uniforms,
    draws: Uniforms,
    /// The multisampled colour, and the depth with its stencil.
    attachments: Option<[Texture; 2]>,
}

impl PassResources {
    pub fn new(renderer: &Renderer) -> Self {
        let size = size_of::<FrameUniforms>();
        let frame = Uniforms::new(renderer, &renderer.pipelines.frame_layout, size, size);
        Self { frame, draws: Uniforms::for_draws(renderer, 0), attachments: None }
    }

    fn attachment_views(&mut self, renderer: &Renderer, size: [u32; 2]) -> [wgpu::TextureView; 2] {
        self.attachments.take_if(|[colour, _]| !colour.has_size(size));
        let attachment = |format| {
            let descriptor = texture_2d(size, format, wgpu::TextureUsages::RENDER_ATTACHMENT);
            renderer.texture(&wgpu::TextureDescriptor { sample_count: SAMPLES, ..descriptor })
        };
        let formats = [renderer.pipelines.format, DEPTH_FORMAT];
        self.attachments.get_or_insert_with(|| formats.map(attachment)).each_ref().map(Texture::view)
    }

    fn write_uniforms(&mut self, renderer: &Renderer, list: &DrawList) {
        let draws: &[u8] = bytemuck::cast_slice(&list.draw_uniforms);
        if self.draws.buffer.size() < draws.len() as u64 {
            self.draws = Uniforms::for_draws(renderer, draws.len());
        }
        renderer.queue.write_buffer(&self.draws.buffer, 0, draws);
        renderer.queue.write_buffer(&self.frame.buffer, 0, bytemuck::bytes_of(&list.frame_uniforms));
        for (tables, uniforms) in &list.groups {
            renderer.queue.write_buffer(&tables.uniforms, 0, bytemuck::bytes_of(uniforms));
        }
    }

    /// Draws a list to a texture that has the list's size and the renderer's format.
    pub fn render(&mut self, renderer: &Renderer, list: &DrawList, target: &wgpu::Texture) {
        self.write_uniforms(renderer, list);
        let [colour, depth] = self.attachment_views(renderer, list.size);
        let mut encoder = renderer.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &colour,
                depth_slice: None,
                resolve_target: Some(&target.create_view(&Default::default())),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Discard },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0), store: wgpu::StoreOp::Discard }),
            }),
            ..Default::default()
        });
        pass.set_bind_group(FRAME_SLOT, &self.frame.bind_group, &[]);
        Recorder { pass, list, draws: &self.draws.bind_group, bound_group: None }.record(&renderer.pipelines);
        renderer.queue.submit([encoder.finish()]);
    }
}

struct Recorder<'a> {
    pass: wgpu::RenderPass<'a>,
    list: &'a DrawList<'a>,
    draws: &'a wgpu::BindGroup,
    bound_group: Option<usize>,
}

impl Recorder<'_> {
    /// This function sets the order of drawing.
    fn record(mut self, pipelines: &Pipelines) {
        use Shading::*;
        const PAINTED: &[Shading] = &[Near, Far, ColouredLanes];
        const MAP: &[Shading] = &[Near, Far, FarUnpainted, ColouredLanes];

        // The maps' opaque surfaces go from front to back, so that what is hidden is not shaded.
        self.surfaces(&pipelines.solid, MAP, &[Pass::Caster]);
        self.surfaces(&pipelines.solid, &[ColouredLanes], &[Pass::Solid, Pass::Paved]);
        self.surfaces(&pipelines.rough, &[Near], &[Pass::Solid]);
        self.surfaces(&pipelines.paved, &[Near], &[Pass::Paved]);
        self.surfaces(&pipelines.plain, &[Far, FarUnpainted], &[Pass::Solid, Pass::Paved]);
        self.surfaces(&pipelines.hill, &[Hills], &[Pass::Solid]);
        self.backdrop(&pipelines.backdrop);

        self.rasters();
        self.surfaces(&pipelines.decal, MAP, &[Pass::Underlay, Pass::Decal]);
        self.surfaces(&pipelines.highlight, &[Highlight], &Pass::ALL);
        self.stripes(&pipelines.stripe, PAINTED);
        self.surfaces(&pipelines.shadow, MAP, &[Pass::Caster]);
        self.stripes(&pipelines.stripe, &[Highlight, Lines]);

        // These come last, so that biased paint and shadows do not cover them.
        self.surfaces(&pipelines.solid, &[Mesh], &Pass::ALL);
        self.points();
    }

    /// Binds the uniforms of the draw with an index, and the tables of its group.
    fn bind(&mut self, index: usize) {
        let group = self.list.draws[index].group;
        if self.bound_group.replace(group) != Some(group) {
            self.pass.set_bind_group(GROUP_SLOT, &self.list.groups[group].0.bind_group, &[]);
        }
        self.pass.set_bind_group(DRAW_SLOT, self.draws, &[(index * size_of::<DrawUniforms>()) as u32]);
    }

    fn surfaces(&mut self, pipeline: &wgpu::RenderPipeline, shadings: &[Shading], passes: &[Pass]) {
        self.pass.set_pipeline(pipeline);
        for (index, draw) in self.list.draws.iter().enumerate() {
            if let Geometry::Tile(tile, shading) = draw.geometry
                && shadings.contains(&shading)
            {
                self.bind(index);
                tile.draw_surfaces(&mut self.pass, passes);
            }
        }
    }

    fn stripes(&mut self, pipeline: &wgpu::RenderPipeline, shadings: &[Shading]) {
        self.pass.set_pipeline(pipeline);
        for (index, draw) in self.list.draws.iter().enumerate() {
            if let Geometry::Tile(tile, shading) = draw.geometry
                && shadings.contains(&shading)
            {
                self.bind(index);
                tile.draw_stripes(&mut self.pass);
            }
        }
    }

    fn backdrop(&mut self, pipeline: &wgpu::RenderPipeline) {
        self.pass.set_pipeline(pipeline);
        self.pass.draw(0..6 * BACKDROP_CELLS, 0..1);
    }

    fn rasters(&mut self) {
        for (index, draw) in self.list.draws.iter().enumerate() {
            if let Geometry::Raster(raster) = draw.geometry {
                self.bind(index);
                raster.draw(&mut self.pass);
            }
        }
    }

    fn points(&mut self) {
        for (index, draw) in self.list.draws.iter().enumerate() {
            if let Geometry::Points(points) = draw.geometry {
                self.bind(index);
                points.draw(&mut self.pass);
            }
        }
    }
}
