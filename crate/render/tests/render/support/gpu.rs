use std::sync::LazyLock;

use roadlens_render::{DrawList, DrawOptions, GpuTile, Renderer, Scene, TextureTarget};
use roadlens_scene::{Camera, Theme, Tile};

use super::picture::Picture;

/// All tests share one device, which enforces WebGL2's limits.
pub fn renderer() -> &'static Renderer {
    static RENDERER: LazyLock<Renderer> = LazyLock::new(|| {
        pollster::block_on(Renderer::headless()).expect("no graphics adapter; on Debian, install mesa-vulkan-drivers")
    });
    &RENDERER
}

pub fn upload(tile: &Tile) -> GpuTile {
    GpuTile::new(renderer(), tile.into()).unwrap()
}

/// Returns the options for the light theme, with one device pixel to a CSS pixel.
pub fn options(camera: Camera) -> DrawOptions {
    DrawOptions { camera, theme: Theme::Light, size: camera.viewport.as_uvec2().into(), is_annotated: true }
}

pub fn draw(scene: &Scene<u32>, options: &DrawOptions) -> Picture {
    let mut target = TextureTarget::new(renderer());
    target.draw(renderer(), &DrawList::new(scene, options)).unwrap();
    Picture(target.read_back(renderer()).unwrap())
}
