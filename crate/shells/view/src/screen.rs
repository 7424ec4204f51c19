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

    /// Resolves when the device is lost.
    pub fn loss(&self) -> js_sys::Promise {
        // The renderer wants a listener that can be sent between threads, which a JavaScript function cannot.
        let (sender, mut receiver) = futures_channel::mpsc::unbounded();
        self.0.on_loss(move || sender.unbounded_send(()).unwrap_or_default());
        wasm_bindgen_futures::future_to_promise(async move { Ok(receiver.recv().await.is_ok().into()) })
    }
}
