use std::sync::{Arc, OnceLock};

use roadlens_scene::Image;

use crate::{
    draw_list::DrawList,
    error::{DrawError, ReadBackError},
    render_pass::PassResources,
    renderer::{Renderer, texture_2d},
    resource::{Buffer, Texture},
};

/// A target that keeps its picture in a texture, from which it can be read back.
pub struct TextureTarget {
    texture: Option<Texture>,
    resources: PassResources,
}

impl TextureTarget {
    pub fn new(renderer: &Renderer) -> Self {
        Self { texture: None, resources: PassResources::new(renderer) }
    }

    /// Gives the texture the list's size, and draws the list on it.
    pub fn draw(&mut self, renderer: &Renderer, list: &DrawList) -> Result<(), DrawError> {
        renderer.check_size(list.size)?;
        self.texture.take_if(|texture| !texture.has_size(list.size));
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let descriptor = texture_2d(list.size, renderer.pipelines.format, usage);
        self.resources.render(renderer, list, self.texture.get_or_insert_with(|| renderer.texture(&descriptor)));
        Ok(())
    }

    /// Starts to copy the latest picture to main memory.
    pub fn read_back(&self, renderer: &Renderer) -> Result<ReadBack, ReadBackError> {
        let texture = self.texture.as_ref().ok_or(ReadBackError::NothingDrawn)?;
        let size = [texture.width(), texture.height()];
        let bytes_per_row = (4 * size[0]).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = u64::from(bytes_per_row) * u64::from(size[1]);
        let bytes = usize::try_from(bytes).ok().filter(|_| bytes <= renderer.max_buffer_size);
        let buffer = renderer.buffer(bytes.ok_or(ReadBackError::TooLarge)?, wgpu::BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(bytes_per_row), rows_per_image: None };
        let mut encoder = renderer.device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        renderer.queue.submit([encoder.finish()]);
        let is_mapped = Arc::new(OnceLock::new());
        let outcome = is_mapped.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = outcome.set(result.is_ok()));
        Ok(ReadBack { buffer, size, is_bgra: texture.format() == wgpu::TextureFormat::Bgra8Unorm, is_mapped })
    }
}

/// A picture on its way from the GPU to main memory.
pub struct ReadBack {
    buffer: Buffer,
    size: [u32; 2],
    is_bgra: bool,
    /// The cell is empty until mapping has succeeded or failed.
    is_mapped: Arc<OnceLock<bool>>,
}

impl ReadBack {
    /// Returns the picture if it has arrived. A browser cannot block, so there this is called until it has.
    pub fn poll(&self, renderer: &Renderer) -> Result<Option<Image>, ReadBackError> {
        renderer.device.poll(wgpu::PollType::Poll)?;
        match self.is_mapped.get() {
            None => Ok(None),
            Some(true) => self.image().map(Some),
            Some(false) => Err(ReadBackError::NotReturned),
        }
    }

    /// Blocks until the picture has arrived.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn wait(self, renderer: &Renderer) -> Result<Image, ReadBackError> {
        // Another thread that polls the device may be the one that reports the mapping, so one wait is not enough.
        loop {
            renderer.device.poll(wgpu::PollType::wait_indefinitely())?;
            if let Some(image) = self.poll(renderer)? {
                return Ok(image);
            }
        }
    }

    fn image(&self) -> Result<Image, ReadBackError> {
        let bytes = self.buffer.get_mapped_range(..).map_err(|_| ReadBackError::NotReturned)?;
        let [width, height] = self.size.map(|side| side as usize);
        let mut pixels = Vec::with_capacity(width * height);
        for row in bytes.chunks_exact(bytes.len() / height) {
            pixels.extend_from_slice(&row.as_chunks().0[..width]);
        }
        if self.is_bgra {
            pixels.iter_mut().for_each(|pixel: &mut [u8; 4]| pixel.swap(0, 2));
        }
        Ok(Image { size: self.size, pixels })
    }
}
