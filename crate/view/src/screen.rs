use roadlens_render::Renderer;
use wasm_bindgen::prelude::*;

/// The device that all views on a page share, and the canvas that it draws on.
#[wasm_bindgen]
pub struct Screen(pub(crate) Renderer);

#[wasm_bindgen]
impl Screen {
    /// Uses the one back end that this build has.
    pub async fn open(canvas: web_sys::OffscreenCanvas) -> Result<Screen, JsError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface = instance.create_surface(wgpu::SurfaceTarget::OffscreenCanvas(canvas))?;
        Ok(Self(Renderer::new(&instance, surface).await?))
    }
}
