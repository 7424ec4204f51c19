use std::sync::{Arc, OnceLock};

use roadlens_scene::Image;

use crate::{
    draw_list::DrawList,
    error::{DrawError, ReadBackError},
    render_pass::PassResources,
    renderer::{Renderer, texture_2d},
    resource::Texture,
};

/// A target that keeps its picture in a texture, from which it can be read back. Its renderer is a native one,
/// with no canvas.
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

    /// Copies the latest picture to main memory, and blocks until it is there.
    pub fn read_back(&self, renderer: &Renderer) -> Result<Image, ReadBackError> {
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
        // Another thread that polls the device may be the one that reports the mapping, so one wait is not enough.
        while is_mapped.get().is_none() {
            renderer.device.poll(wgpu::PollType::wait_indefinitely())?;
        }
        let bytes = buffer.get_mapped_range(..).ok().filter(|_| is_mapped.get() == Some(&true));
        let bytes = bytes.ok_or(ReadBackError::NotReturned)?;
        let rows = bytes.chunks_exact(bytes_per_row as usize);
        Ok(Image { size, pixels: rows.flat_map(|row| &row.as_chunks().0[..size[0] as usize]).copied().collect() })
    }
}
