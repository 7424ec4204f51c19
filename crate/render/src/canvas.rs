use crate::{
    draw_list::DrawList,
    error::{DrawError, StartError},
    render_pass::PassResources,
    renderer::Renderer,
};

/// A target that presents pictures on a surface, such as an HTML canvas.
pub struct Canvas {
    surface: wgpu::Surface<'static>,
    /// The size is 0 by 0 until the first picture.
    configuration: wgpu::SurfaceConfiguration,
    resources: PassResources,
}

impl Canvas {
    /// Starts a renderer that suits a surface, and returns it with the surface's target.
    pub async fn open(
        instance: &wgpu::Instance,
        surface: wgpu::Surface<'static>,
    ) -> Result<(Renderer, Self), StartError> {
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let is_plain = |format: &_| matches!(format, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm);
        let format = surface.get_capabilities(&adapter).formats.into_iter().find(is_plain).ok_or(StartError::Format)?;
        let defaults = surface.get_default_config(&adapter, 0, 0).ok_or(StartError::Format)?;
        let renderer = Renderer::new(&adapter, format).await?;
        let resources = PassResources::new(&renderer);
        Ok((renderer, Self { surface, configuration: wgpu::SurfaceConfiguration { format, ..defaults }, resources }))
    }

    /// Gives the surface the list's size, and draws the list on it.
    pub fn draw(&mut self, renderer: &Renderer, list: &DrawList) -> Result<(), DrawError> {
        renderer.check_size(list.size)?;
        if list.size != [self.configuration.width, self.configuration.height] {
            [self.configuration.width, self.configuration.height] = list.size;
            self.surface.configure(&renderer.device, &self.configuration);
        }
        let (wgpu::CurrentSurfaceTexture::Success(current) | wgpu::CurrentSurfaceTexture::Suboptimal(current)) =
            self.surface.get_current_texture()
        else {
            return Err(DrawError::CanvasUnavailable);
        };
        self.resources.render(renderer, list, &current.texture);
        renderer.queue.present(current);
        Ok(())
    }
}
