use glam::DVec3;
use roadlens_scene::{Bounds, Image, Raster};

use crate::{
    error::UploadError,
    pipelines::{RASTER_SLOT, RasterPipeline},
    renderer::{Renderer, texture_2d},
    resource::{ResourceId, Texture, Triangles},
};

/// An image with its mip levels and its triangles, in the GPU's memory.
pub struct GpuRaster {
    pub(crate) id: ResourceId,
    pub(crate) origin: DVec3,
    pub(crate) bounds: Bounds,
    pipeline: wgpu::RenderPipeline,
    bind_group: wgpu::BindGroup,
    _texture: Texture,
    triangles: Option<Triangles>,
}

/// Filtering needs premultiplied alpha, or the colour of transparent pixels would bleed into their neighbours.
fn premultiplied(image: &Image) -> Image {
    let pixel = |&[red, green, blue, alpha]: &[u8; 4]| {
        [red, green, blue, u8::MAX].map(|value| ((u16::from(value) * u16::from(alpha) + 127) / 255) as u8)
    };
    Image { size: image.size, pixels: image.pixels.iter().map(pixel).collect() }
}

/// Returns the next mip level, by a box filter.
fn halved(image: &Image) -> Image {
    let size = image.size.map(|side| (side / 2).max(1));
    let ([width, height], [new_width, new_height]) =
        (image.size.map(|side| side as usize), size.map(|side| side as usize));
    let pixel = |index: usize| {
        let (x, y) = (index % new_width, index / new_width);
        let (mut sums, mut count) = ([0; 4], 0);
        for row in y * height / new_height..(y + 1) * height / new_height {
            for pixel in &image.pixels[row * width..][x * width / new_width..(x + 1) * width / new_width] {
                sums = std::array::from_fn(|channel| sums[channel] + u16::from(pixel[channel]));
                count += 1;
            }
        }
        sums.map(|sum| ((sum + count / 2) / count) as u8)
    };
    Image { size, pixels: (0..new_width * new_height).map(pixel).collect() }
}

fn upload_image(renderer: &Renderer, image: &Image) -> Result<Texture, UploadError> {
    let [width, height] = image.size;
    if image.pixels.is_empty() || image.pixels.len() as u64 != u64::from(width) * u64::from(height) {
        return Err(UploadError::ImageSize);
    }
    renderer.check_size(image.size).map_err(|_| UploadError::TooLarge)?;
    let mip_level_count = width.max(height).ilog2() + 1;
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let descriptor = texture_2d(image.size, wgpu::TextureFormat::Rgba8Unorm, usage);
    let texture = renderer.texture(&wgpu::TextureDescriptor { mip_level_count, ..descriptor });
    let levels = std::iter::successors(Some(premultiplied(image)), |level| Some(halved(level)));
    for (index, level) in (0..mip_level_count).zip(levels) {
        renderer.write_texture(&texture, index, level.pixels.as_flattened());
    }
    Ok(texture)
}

impl GpuRaster {
    pub fn new(renderer: &Renderer, raster: &Raster) -> Result<Self, UploadError> {
        let texture = upload_image(renderer, &raster.image)?;
        let RasterPipeline { pipeline, layout, sampler } = renderer.pipelines.raster(&renderer.device);
        let view = texture.view();
        let resources = [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(sampler)];
        let buffers = [bytemuck::cast_slice(&raster.vertices), bytemuck::cast_slice(&raster.indices)];
        Ok(Self {
            id: ResourceId::next(),
            origin: raster.origin,
            bounds: raster.bounds(),
            pipeline: pipeline.clone(),
            bind_group: renderer.bind(layout, &resources),
            _texture: texture,
            triangles: renderer.upload_triangles(buffers)?,
        })
    }

    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass) {
        if let Some(triangles) = &self.triangles {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(RASTER_SLOT, &self.bind_group, &[]);
            triangles.draw(pass);
        }
    }
}
