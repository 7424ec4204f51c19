use std::sync::OnceLock;

use roadlens_scene::{Instance, Point, RasterVertex, StripeVertex, SurfaceVertex};
use wgpu::{VertexStepMode, vertex_attr_array};

pub const SAMPLES: u32 = 4;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth24PlusStencil8;

/// The indices of the bind groups, as in the shaders.
pub const FRAME_SLOT: u32 = 0;
pub const GROUP_SLOT: u32 = 1;
pub const DRAW_SLOT: u32 = 2;
pub const RASTER_SLOT: u32 = 3;

macro_rules! shader {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $name, ".wgsl"))
    };
}

const COMMON_SHADER: &str = shader!("common");
const TILE_SHADERS: &str = concat!(
    shader!("backdrop"),
    shader!("patterns"),
    shader!("surfaces"),
    shader!("fast_surfaces"),
    shader!("stripes"),
);

const SURFACE_ATTRIBUTES: &[wgpu::VertexAttribute] =
    &vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Float32x3, 3 => Uint32];
const INSTANCE_ATTRIBUTES: &[wgpu::VertexAttribute] =
    &vertex_attr_array![4 => Float32x4, 5 => Snorm16x4, 6 => Float32x3, 7 => Uint32];
const STRIPE_ATTRIBUTES: &[wgpu::VertexAttribute] =
    &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Uint32];
const POINT_ATTRIBUTES: &[wgpu::VertexAttribute] = &vertex_attr_array![0 => Float32x3, 1 => Uint32];
const RASTER_ATTRIBUTES: &[wgpu::VertexAttribute] = &vertex_attr_array![0 => Float32x3, 1 => Float32x2];

/// How fragments combine with what is already drawn. All are depth-tested, but only opaque ones write depth.
#[derive(Clone, Copy, PartialEq)]
enum Blending {
    /// The fragments fill what opaque surfaces have left.
    Backdrop,
    Opaque,
    Alpha,
    PremultipliedAlpha,
    /// The fragments blend at most once into each sample, however many triangles overlap.
    AlphaOnce,
}

impl Blending {
    fn colour(self) -> Option<wgpu::BlendState> {
        match self {
            Self::Backdrop | Self::Opaque => None,
            Self::Alpha | Self::AlphaOnce => Some(wgpu::BlendState::ALPHA_BLENDING),
            Self::PremultipliedAlpha => Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        }
    }

    fn depth_stencil(self) -> wgpu::DepthStencilState {
        let once = wgpu::StencilFaceState {
            compare: wgpu::CompareFunction::Equal,
            pass_op: wgpu::StencilOperation::IncrementClamp,
            ..Default::default()
        };
        let compare =
            if self == Self::Backdrop { wgpu::CompareFunction::GreaterEqual } else { wgpu::CompareFunction::Greater };
        let stencil = wgpu::StencilState { front: once, back: once, read_mask: 0xff, write_mask: 0xff };
        wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(self == Self::Opaque),
            depth_compare: Some(compare),
            stencil: if self == Self::AlphaOnce { stencil } else { Default::default() },
            bias: Default::default(),
        }
    }
}

fn buffer<T>(step_mode: VertexStepMode, attributes: &[wgpu::VertexAttribute]) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

fn uniform(has_dynamic_offset: bool) -> wgpu::BindingType {
    wgpu::BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset, min_binding_size: None }
}

fn texture(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    wgpu::BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

fn bind_group_layout(device: &wgpu::Device, types: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, ty): (u32, &_)| wgpu::BindGroupLayoutEntry { binding, visibility, ty: *ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn shader_module(device: &wgpu::Device, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl([COMMON_SHADER, source].concat().into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

/// Builds pipelines that share a shader module and a layout.
struct PipelineBuilder<'a> {
    device: &'a wgpu::Device,
    format: wgpu::TextureFormat,
    module: &'a wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    topology: wgpu::PrimitiveTopology,
}

impl<'a> PipelineBuilder<'a> {
    fn new(
        device: &'a wgpu::Device,
        format: wgpu::TextureFormat,
        module: &'a wgpu::ShaderModule,
        bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
    ) -> Self {
        let descriptor = wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() };
        let layout = device.create_pipeline_layout(&descriptor);
        Self { device, format, module, layout, topology: wgpu::PrimitiveTopology::TriangleList }
    }

    fn build(
        &self,
        [vertex, fragment]: [&str; 2],
        buffers: &[Option<wgpu::VertexBufferLayout>],
        blending: Blending,
    ) -> wgpu::RenderPipeline {
        let Self { device, format, module, ref layout, topology } = *self;
        let target = wgpu::ColorTargetState { format, blend: blending.colour(), write_mask: wgpu::ColorWrites::ALL };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: Some(blending.depth_stencil()),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

pub struct RasterPipeline {
    pub pipeline: wgpu::RenderPipeline,
    pub layout: wgpu::BindGroupLayout,
    pub sampler: wgpu::Sampler,
}

pub struct Pipelines {
    pub format: wgpu::TextureFormat,
    pub frame_layout: wgpu::BindGroupLayout,
    pub group_layout: wgpu::BindGroupLayout,
    pub draw_layout: wgpu::BindGroupLayout,
    pub backdrop: wgpu::RenderPipeline,
    pub shadow: wgpu::RenderPipeline,
    /// The general pipeline for opaque triangles. It draws windows and lanes' colours, which the next four do not.
    pub solid: wgpu::RenderPipeline,
    pub plain: wgpu::RenderPipeline,
    pub rough: wgpu::RenderPipeline,
    pub paved: wgpu::RenderPipeline,
    pub hill: wgpu::RenderPipeline,
    pub decal: wgpu::RenderPipeline,
    pub highlight: wgpu::RenderPipeline,
    pub stripe: wgpu::RenderPipeline,
    /// These two are made on first use, so that the first picture of a map does not wait for them.
    points: OnceLock<wgpu::RenderPipeline>,
    raster: OnceLock<RasterPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let table = texture(wgpu::TextureSampleType::Uint);
        let frame_layout = bind_group_layout(device, &[uniform(false)]);
        let group_layout = bind_group_layout(device, &[uniform(false), table, table]);
        let draw_layout = bind_group_layout(device, &[uniform(true)]);
        let module = shader_module(device, TILE_SHADERS);
        let screen = PipelineBuilder::new(device, format, &module, &[Some(&frame_layout)]);
        let tiles =
            PipelineBuilder::new(device, format, &module, &[&frame_layout, &group_layout, &draw_layout].map(Some));
        let surfaces = [
            buffer::<SurfaceVertex>(VertexStepMode::Vertex, SURFACE_ATTRIBUTES),
            buffer::<Instance>(VertexStepMode::Instance, INSTANCE_ATTRIBUTES),
        ];
        let stripes = [buffer::<StripeVertex>(VertexStepMode::Vertex, STRIPE_ATTRIBUTES)];
        Self {
            backdrop: screen.build(["backdrop_vertex", "backdrop_fragment"], &[], Blending::Backdrop),
            shadow: tiles.build(["shadow_vertex", "shadow_fragment"], &surfaces, Blending::AlphaOnce),
            solid: tiles.build(["solid_vertex", "solid_fragment"], &surfaces, Blending::Opaque),
            plain: tiles.build(["plain_vertex", "plain_fragment"], &surfaces, Blending::Opaque),
            rough: tiles.build(["patterned_vertex", "rough_fragment"], &surfaces, Blending::Opaque),
            paved: tiles.build(["patterned_vertex", "paved_fragment"], &surfaces, Blending::Opaque),
            hill: tiles.build(["hill_vertex", "hill_fragment"], &surfaces, Blending::Opaque),
            decal: tiles.build(["decal_vertex", "decal_fragment"], &surfaces, Blending::Alpha),
            highlight: tiles.build(["decal_vertex", "highlight_fragment"], &surfaces, Blending::Alpha),
            stripe: tiles.build(["stripe_vertex", "stripe_fragment"], &stripes, Blending::Alpha),
            points: OnceLock::new(),
            raster: OnceLock::new(),
            format,
            frame_layout,
            group_layout,
            draw_layout,
        }
    }

    pub fn points(&self, device: &wgpu::Device) -> &wgpu::RenderPipeline {
        self.points.get_or_init(|| {
            let module = shader_module(device, shader!("points"));
            let layouts = [&self.frame_layout, &self.group_layout, &self.draw_layout].map(Some);
            let mut builder = PipelineBuilder::new(device, self.format, &module, &layouts);
            builder.topology = wgpu::PrimitiveTopology::TriangleStrip;
            let buffers = [buffer::<Point>(VertexStepMode::Instance, POINT_ATTRIBUTES)];
            builder.build(["point_vertex", "point_fragment"], &buffers, Blending::Opaque)
        })
    }

    pub fn raster(&self, device: &wgpu::Device) -> &RasterPipeline {
        self.raster.get_or_init(|| {
            let image = texture(wgpu::TextureSampleType::Float { filterable: true });
            let layout =
                bind_group_layout(device, &[image, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)]);
            let module = shader_module(device, shader!("raster"));
            let layouts = [&self.frame_layout, &self.group_layout, &self.draw_layout, &layout].map(Some);
            let pipeline = PipelineBuilder::new(device, self.format, &module, &layouts).build(
                ["raster_vertex", "raster_fragment"],
                &[buffer::<RasterVertex>(VertexStepMode::Vertex, RASTER_ATTRIBUTES)],
                Blending::PremultipliedAlpha,
            );
            let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            });
            RasterPipeline { pipeline, layout, sampler }
        })
    }
}
