use roadlens_render::{Canvas, GpuTile, Renderer};
use roadlens_scene::{Tile, TileBytes};
use wasm_bindgen::prelude::*;

use crate::error::ViewError;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Backend {
    WebGpu = "webgpu",
    WebGl2 = "webgl2",
}

/// The device that all views on a page share, and the canvas that it draws on.
#[wasm_bindgen]
pub struct Screen {
    pub(crate) renderer: Renderer,
    pub(crate) canvas: Canvas,
}

impl Screen {
    pub(crate) fn upload(&self, tile: &[u8]) -> Result<GpuTile, ViewError> {
        let plain = Tile::plain_bytes(tile).ok_or(ViewError::TruncatedTile)?;
        let tile = TileBytes::new(&plain).ok_or(ViewError::TruncatedTile)?;
        GpuTile::new(&self.renderer, tile).map_err(|_| ViewError::TileTooLarge)
    }

    /// Returns the nearest size that the device can draw.
    pub(crate) fn nearest_size(&self, size: [u32; 2]) -> [u32; 2] {
        size.map(|side| side.min(self.renderer.max_side()).max(1))
    }
}

#[wasm_bindgen]
impl Screen {
    /// A module with both back ends must be told which one to use. A module with one back end needs no telling.
    pub async fn open(canvas: web_sys::OffscreenCanvas, backend: Option<Backend>) -> Result<Screen, JsError> {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.backends = match backend {
            Some(Backend::WebGpu) if cfg!(feature = "webgpu") => wgpu::Backends::BROWSER_WEBGPU,
            Some(Backend::WebGl2) if cfg!(feature = "webgl") => wgpu::Backends::GL,
            Some(_) => return Err(ViewError::NoSuchBackend.into()),
            None => wgpu::Backends::all(),
        };
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance.create_surface(wgpu::SurfaceTarget::OffscreenCanvas(canvas))?;
        let (renderer, canvas) = Canvas::open(&instance, surface).await?;
        Ok(Self { renderer, canvas })
    }

    /// Returns a promise that resolves when the device is lost.
    pub fn loss(&self) -> js_sys::Promise {
        // The renderer wants a listener that can be sent between threads, which a JavaScript function cannot.
        let (sender, mut receiver) = futures_channel::mpsc::unbounded();
        self.renderer.on_loss(move || sender.unbounded_send(()).unwrap_or_default());
        wasm_bindgen_futures::future_to_promise(async move { Ok(receiver.recv().await.is_ok().into()) })
    }
}
