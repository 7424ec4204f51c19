use roadlens_scene::{Instance, StripeVertex, SurfaceVertex};

pub const SAMPLES: u32 = 4;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth24PlusStencil8;

const SHADER: &str = concat!(
    include_str!("shader/common.wgsl"),
    include_str!("shader/backdrop.wgsl"),
    include_str!("shader/patterns.wgsl"),
    include_str!("shader/surfaces.wgsl"),
    include_str!("shader/lean.wgsl"),
    include_str!("shader/stripes.wgsl"),
);

const SURFACE_ATTRIBUTES: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Float32x3, 3 => Uint32];
const INSTANCE_ATTRIBUTES: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![4 => Float32x4, 5 => Snorm16x4, 6 => Float32x3, 7 => Uint32];
const STRIPE_ATTRIBUTES: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Uint32];

/// Only solids hide what is behind them, so the others blend.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    /// Fills what the solids have left.
    Backdrop,
    Solid,
    Decal,
    /// A decal that is drawn once on each sample, however many of its triangles overlap.
    Shadow,
}

impl Depth {
    fn state(self) -> wgpu::DepthStencilState {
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
            depth_write_enabled: Some(self == Self::Solid),
            depth_compare: Some(compare),
            stencil: if self == Self::Shadow { stencil } else { Default::default() },
            bias: Default::default(),
        }
    }
}

pub struct Pipelines {
    pub frame_bindings: wgpu::BindGroupLayout,
    pub site_bindings: wgpu::BindGroupLayout,
    pub backdrop: wgpu::RenderPipeline,
    pub shadow: wgpu::RenderPipeline,
    /// With windows and with lanes' colours.
    pub solid: wgpu::RenderPipeline,
    pub plain: wgpu::RenderPipeline,
    pub rough: wgpu::RenderPipeline,
    pub paved: wgpu::RenderPipeline,
    pub hill: wgpu::RenderPipeline,
    pub decal: wgpu::RenderPipeline,
    pub highlight: wgpu::RenderPipeline,
    pub stripe: wgpu::RenderPipeline,
}

fn buffer<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

fn uniform(has_dynamic_offset: bool) -> wgpu::BindingType {
    wgpu::BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset, min_binding_size: None }
}

fn bindings(device: &wgpu::Device, types: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, ty): (u32, &_)| wgpu::BindGroupLayoutEntry { binding, visibility, ty: *ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let table = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Uint,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let frame_bindings = bindings(device, &[uniform(false), table, table]);
        let site_bindings = bindings(device, &[uniform(true)]);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&frame_bindings), Some(&site_bindings)],
            ..Default::default()
        });
        let pipeline = |[vertex, fragment]: [&str; 2], buffers: &[Option<wgpu::VertexBufferLayout>], depth: Depth| {
            let blend = matches!(depth, Depth::Decal | Depth::Shadow).then_some(wgpu::BlendState::ALPHA_BLENDING);
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers,
                },
                primitive: Default::default(),
                depth_stencil: Some(depth.state()),
                multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let surfaces = [
            buffer::<SurfaceVertex>(wgpu::VertexStepMode::Vertex, &SURFACE_ATTRIBUTES),
            buffer::<Instance>(wgpu::VertexStepMode::Instance, &INSTANCE_ATTRIBUTES),
        ];
        let stripes = [buffer::<StripeVertex>(wgpu::VertexStepMode::Vertex, &STRIPE_ATTRIBUTES)];
        Self {
            backdrop: pipeline(["backdrop_vertex", "backdrop_fragment"], &[], Depth::Backdrop),
            shadow: pipeline(["shadow_vertex", "shadow_fragment"], &surfaces, Depth::Shadow),
            solid: pipeline(["solid_vertex", "solid_fragment"], &surfaces, Depth::Solid),
            plain: pipeline(["plain_vertex", "plain_fragment"], &surfaces, Depth::Solid),
            rough: pipeline(["patterned_vertex", "rough_fragment"], &surfaces, Depth::Solid),
            paved: pipeline(["patterned_vertex", "paved_fragment"], &surfaces, Depth::Solid),
            hill: pipeline(["hill_vertex", "hill_fragment"], &surfaces, Depth::Solid),
            decal: pipeline(["decal_vertex", "decal_fragment"], &surfaces, Depth::Decal),
            highlight: pipeline(["decal_vertex", "highlight_fragment"], &surfaces, Depth::Decal),
            stripe: pipeline(["stripe_vertex", "stripe_fragment"], &stripes, Depth::Decal),
            frame_bindings,
            site_bindings,
        }
    }
}
