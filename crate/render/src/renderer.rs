use std::num::NonZero;

use roadlens_scene::{Camera, Theme};

use crate::{
    Stage,
    cast::Cast,
    frame::{Frame, Site},
    pipelines::{DEPTH_FORMAT, Pipelines, SAMPLES},
    stage::Likeness,
};

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Adapter(#[from] wgpu::RequestAdapterError),
    #[error(transparent)]
    Device(#[from] wgpu::RequestDeviceError),
    #[error("the canvas has no 8-bit colour format")]
    Format,
}

/// One device and one canvas, which draw every stage on a page in turn.
pub struct Renderer {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) pipelines: Pipelines,
    pub(crate) frame: wgpu::Buffer,
    pub(crate) max_buffer_size: u64,
    /// Of a texture, and so of a picture.
    longest_side: u32,
    sites: Option<(wgpu::Buffer, wgpu::BindGroup)>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    /// Multisampled colour, and depth with stencil.
    targets: Option<[wgpu::Texture; 2]>,
}

impl Renderer {
    pub async fn new(instance: &wgpu::Instance, surface: wgpu::Surface<'static>) -> Result<Self, StartError> {
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let offered = adapter.limits();
        let (max_buffer_size, longest_side) = (offered.max_buffer_size, offered.max_texture_dimension_2d);
        // A section is never divided among tiles, so one tile can outgrow the 256 MiB that a device has unasked.
        let required_limits =
            wgpu::Limits { max_buffer_size, ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(offered) };
        let (device, queue) =
            adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }).await?;
        let is_plain = |format: &_| matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm);
        let format = surface.get_capabilities(&adapter).formats.into_iter().find(is_plain).ok_or(StartError::Format)?;
        let configuration = wgpu::SurfaceConfiguration {
            format,
            ..surface.get_default_config(&adapter, 1, 1).ok_or(StartError::Format)?
        };
        let frame = buffer(&device, size_of::<Frame>(), wgpu::BufferUsages::UNIFORM);
        let pipelines = Pipelines::new(&device, format);
        Ok(Self {
            device,
            queue,
            pipelines,
            frame,
            max_buffer_size,
            longest_side,
            sites: None,
            surface,
            configuration,
            targets: None,
        })
    }

    /// `listener` is told when the device can no longer be used.
    pub fn on_loss(&self, listener: impl Fn() + Send + 'static) {
        self.device.set_device_lost_callback(move |_, _| listener());
    }

    pub(crate) fn buffer(&self, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        buffer(&self.device, size, usage)
    }

    pub(crate) fn texture(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        sample_count: u32,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    fn targets(&mut self, size: [u32; 2]) -> [wgpu::TextureView; 2] {
        let targets = match self.targets.take() {
            Some(targets) if size == [self.configuration.width, self.configuration.height] => targets,
            outgrown => {
                outgrown.iter().flatten().for_each(wgpu::Texture::destroy);
                [self.configuration.width, self.configuration.height] = size;
                self.surface.configure(&self.device, &self.configuration);
                [self.configuration.format, DEPTH_FORMAT]
                    .map(|format| self.texture(size, format, SAMPLES, wgpu::TextureUsages::RENDER_ATTACHMENT))
            }
        };
        self.targets.insert(targets).each_ref().map(|texture| texture.create_view(&Default::default()))
    }

    fn upload_sites(&mut self, sites: &[Site]) -> wgpu::BindGroup {
        let bytes: &[u8] = bytemuck::cast_slice(sites);
        let large_enough = self.sites.take().filter(|(buffer, _)| buffer.size() >= bytes.len() as u64);
        let (buffer, bindings) = large_enough.unwrap_or_else(|| {
            let buffer = self.buffer(bytes.len().next_power_of_two().max(4096), wgpu::BufferUsages::UNIFORM);
            let one = wgpu::BufferBinding { buffer: &buffer, offset: 0, size: NonZero::new(size_of::<Site>() as u64) };
            let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.pipelines.site_bindings,
                entries: &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(one) }],
            });
            (buffer, bindings)
        });
        self.queue.write_buffer(&buffer, 0, bytes);
        self.sites.insert((buffer, bindings)).1.clone()
    }

    /// Draws onto the canvas at a size in device pixels, or as near to it as the device allows. False where the
    /// stage's last picture still holds, or where the canvas could not be had.
    pub fn draw(&mut self, stage: &mut Stage, camera: &Camera, theme: Theme, size: [u32; 2]) -> bool {
        let size = size.map(|side| side.clamp(1, self.longest_side));
        let frame = Frame::new(stage, camera, theme, size[1]);
        if !stage.is_sensed {
            stage.pixel_rows = size[1];
            stage.tiles.start_frame();
        }
        let instances = stage.actors.instances(camera, stage.car.filter(|_| !stage.is_sensed), !stage.is_sensed);
        stage.actor_meshes.iter_mut().for_each(|actor_meshes| actor_meshes.repopulate(self, camera.target, &instances));
        let cast = Cast::new(stage, camera, size[1]);
        let mut uniforms = [bytemuck::bytes_of(&frame), bytemuck::cast_slice(&cast.sites)].concat();
        instances.iter().for_each(|own| uniforms.extend_from_slice(bytemuck::cast_slice(own)));
        let picture = Some(Likeness { size, uniforms, tiles: cast.serials(), tables: stage.bindings.clone() });
        if picture == stage.last_picture && !stage.is_sensed {
            return false;
        }
        let [colour, depth] = self.targets(size);
        let (wgpu::CurrentSurfaceTexture::Success(canvas) | wgpu::CurrentSurfaceTexture::Suboptimal(canvas)) =
            self.surface.get_current_texture()
        else {
            return false;
        };
        self.queue.write_buffer(&self.frame, 0, bytemuck::bytes_of(&frame));
        let sites = self.upload_sites(&cast.sites);

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &colour,
                depth_slice: None,
                resolve_target: Some(&canvas.texture.create_view(&Default::default())),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Discard },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0), store: wgpu::StoreOp::Discard }),
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &stage.bindings, &[]);
        cast.record(&mut pass, &self.pipelines, &sites);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(canvas);
        if !stage.is_sensed {
            stage.last_picture = picture;
        }
        true
    }
}

fn buffer(device: &wgpu::Device, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size: size as u64, usage, mapped_at_creation: false })
}
