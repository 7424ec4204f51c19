use crate::{
    error::{DrawError, StartError, UploadError},
    pipelines::Pipelines,
    resource::{Buffer, Texture, Triangles},
};

/// A graphics device with its pipelines. Any number of scenes and targets can share one.
pub struct Renderer {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) pipelines: Pipelines,
    pub(crate) max_buffer_size: u64,
    max_side: u32,
}

impl Renderer {
    /// Starts a renderer that has no canvas, and draws only to textures.
    pub async fn headless() -> Result<Self, StartError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        Self::new(&instance.request_adapter(&Default::default()).await?, wgpu::TextureFormat::Rgba8Unorm).await
    }

    /// Every back end is held to WebGL2's limits, apart from the sizes of buffers and textures.
    pub(crate) async fn new(adapter: &wgpu::Adapter, format: wgpu::TextureFormat) -> Result<Self, StartError> {
        let offered = adapter.limits();
        let (max_buffer_size, max_side) = (offered.max_buffer_size, offered.max_texture_dimension_2d);
        // A section is never divided among tiles, so one tile can outgrow the default limit of 256 MiB.
        let required_limits =
            wgpu::Limits { max_buffer_size, ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(offered) };
        let (device, queue) =
            adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }).await?;
        let pipelines = Pipelines::new(&device, format);
        Ok(Self { device, queue, pipelines, max_buffer_size, max_side })
    }

    /// Calls `listener` when the device can no longer be used.
    pub fn on_loss(&self, listener: impl Fn() + Send + 'static) {
        self.device.set_device_lost_callback(move |_, _| listener());
    }

    /// Returns the greatest width and height of a picture or a raster, in pixels.
    pub fn max_side(&self) -> u32 {
        self.max_side
    }

    pub(crate) fn check_size(&self, size: [u32; 2]) -> Result<(), DrawError> {
        let fits = size.iter().all(|side| (1..=self.max_side).contains(side));
        if fits { Ok(()) } else { Err(DrawError::Size { max_side: self.max_side }) }
    }

    pub(crate) fn buffer(&self, size: usize, usage: wgpu::BufferUsages) -> Buffer {
        Buffer(self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        }))
    }

    /// Refuses an oversized buffer, which would make wgpu panic on WebGL2 and blank every picture on WebGPU.
    pub(crate) fn upload(&self, bytes: &[u8], usage: wgpu::BufferUsages) -> Result<Buffer, UploadError> {
        if bytes.len() as u64 > self.max_buffer_size {
            return Err(UploadError::TooLarge);
        }
        let buffer = self.buffer(bytes.len(), usage);
        self.queue.write_buffer(&buffer, 0, bytes);
        Ok(buffer)
    }

    /// Returns `None` if there are no triangles.
    pub(crate) fn upload_triangles(&self, [vertices, indices]: [&[u8]; 2]) -> Result<Option<Triangles>, UploadError> {
        if vertices.is_empty() || indices.is_empty() {
            return Ok(None);
        }
        let vertices = self.upload(vertices, wgpu::BufferUsages::VERTEX)?;
        Ok(Some(Triangles { vertices, indices: self.upload(indices, wgpu::BufferUsages::INDEX)? }))
    }

    pub(crate) fn texture(&self, descriptor: &wgpu::TextureDescriptor) -> Texture {
        Texture(self.device.create_texture(descriptor))
    }

    /// Fills one mip level of a texture with rows that have no padding.
    pub(crate) fn write_texture(&self, texture: &Texture, mip_level: u32, bytes: &[u8]) {
        let size = texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
        let bytes_per_row = Some((bytes.len() / size.height as usize) as u32);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        let destination = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
        self.queue.write_texture(destination, bytes, layout, size);
    }

    /// Binds the resources in order, from binding 0.
    pub(crate) fn bind(&self, layout: &wgpu::BindGroupLayout, resources: &[wgpu::BindingResource]) -> wgpu::BindGroup {
        let entries = (0..).zip(resources.iter().cloned());
        let entries: Vec<_> = entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

/// Describes a 2D texture with one sample and one mip level.
pub(crate) fn texture_2d(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}
