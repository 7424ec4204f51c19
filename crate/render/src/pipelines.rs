use roadlens_scene::{StripeVertex, SurfaceVertex};

use crate::frame::Instance;

pub const SAMPLES: u32 = 4;
pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

const SURFACE_ATTRIBUTES: [wgpu::VertexAttribute; 3] =
    wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 3 => Uint32];
const STRIPE_ATTRIBUTES: [wgpu::VertexAttribute; 4] =
    wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Uint32];

/// How a pipeline uses the depth buffer. Only solids hide what is behind them, so the others blend.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Backdrop,
    Ground,
    Solid,
    Decal,
}

pub struct Pipelines {
    pub bindings: wgpu::BindGroupLayout,
    pub backdrop: wgpu::RenderPipeline,
    pub shadow: wgpu::RenderPipeline,
    pub surface: wgpu::RenderPipeline,
    pub overlay: wgpu::RenderPipeline,
    pub stripe: wgpu::RenderPipeline,
}

fn buffer<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &[wgpu::VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

fn bindings(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let frame = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let features = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Uint,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &[entry(0, frame), entry(1, features)],
    })
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("scene.wgsl"));
        let bindings = bindings(device);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&bindings)],
            ..Default::default()
        });
        let pipeline = |[vertex, fragment]: [&str; 2], buffers: &[Option<wgpu::VertexBufferLayout>], layer: Layer| {
            let blend = matches!(layer, Layer::Ground | Layer::Decal).then_some(wgpu::BlendState::ALPHA_BLENDING);
            let is_tested = matches!(layer, Layer::Solid | Layer::Decal);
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
                depth_stencil: Some(wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(layer == Layer::Solid),
                    depth_compare: Some(if is_tested {
                        wgpu::CompareFunction::Greater
                    } else {
                        wgpu::CompareFunction::Always
                    }),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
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
        let instance = || buffer::<Instance>(wgpu::VertexStepMode::Instance, &Instance::ATTRIBUTES);
        let surfaces = [buffer::<SurfaceVertex>(wgpu::VertexStepMode::Vertex, &SURFACE_ATTRIBUTES), instance()];
        let stripes = [buffer::<StripeVertex>(wgpu::VertexStepMode::Vertex, &STRIPE_ATTRIBUTES), instance()];
        Self {
            backdrop: pipeline(["backdrop_vertex", "backdrop_fragment"], &[], Layer::Backdrop),
            shadow: pipeline(["shadow_vertex", "shadow_fragment"], &surfaces, Layer::Ground),
            surface: pipeline(["surface_vertex", "surface_fragment"], &surfaces, Layer::Solid),
            overlay: pipeline(["overlay_vertex", "surface_fragment"], &surfaces, Layer::Decal),
            stripe: pipeline(["stripe_vertex", "stripe_fragment"], &stripes, Layer::Decal),
            bindings,
        }
    }
}
