mod actors;
mod camera;
mod overlays;
mod style;

use roadlens_render::{DrawList, DrawOptions, Drawable, FrameKey, Group, Scene};
use roadlens_scene::{Actors, Camera, CameraController, Placement, Theme, TileRegion};
use wasm_bindgen::prelude::*;

use crate::screen::Screen;

/// The keys of the scene's one group and of its drawables. Where lines overlap, the later key's are seen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Map,
    Hover,
    Selection,
    Route,
    Actors,
    Lidar,
    ExternalPath,
    ExternalPose,
    ExternalObjects,
    ExternalPoints,
}

/// One element's map and camera. Pixels are CSS pixels.
#[wasm_bindgen]
pub struct View {
    scene: Scene<Key>,
    controller: CameraController,
    actors: Actors,
    ego: Option<Placement>,
    /// The ego's placement when the camera last moved.
    previous_ego: Option<Placement>,
    /// The camera of a sensor, while its pictures are wanted.
    sensor: Option<Camera>,
    /// The height of the latest picture, in device pixels.
    pixel_rows: u32,
    last_frame: Option<FrameKey>,
}

impl View {
    fn map(&mut self) -> &mut Group<Key> {
        &mut self.scene.groups[&Key::Map]
    }

    fn set_drawable(&mut self, key: Key, drawable: Option<Drawable>) {
        match drawable {
            Some(drawable) => self.map().drawables.insert(key, drawable),
            None => drop(self.map().drawables.remove(&key)),
        }
    }
}

#[wasm_bindgen]
impl View {
    #[wasm_bindgen(constructor)]
    pub fn new(screen: &Screen, regions: &[u8], ground: f64) -> Self {
        let mut scene = Scene::new(ground);
        scene.groups.insert(Key::Map, Group::new(&screen.renderer, TileRegion::from_bytes(regions)));
        Self {
            scene,
            controller: CameraController::default(),
            actors: Actors::default(),
            ego: None,
            previous_ego: None,
            sensor: None,
            pixel_rows: 0,
            last_frame: None,
        }
    }

    /// Adds the first tile of the next root region.
    #[wasm_bindgen(js_name = addTile)]
    pub fn add_tile(&mut self, screen: &Screen, tile: &[u8]) -> Result<(), JsError> {
        self.map().tiles.push_first(screen.upload(tile)?);
        Ok(())
    }

    /// Returns the region and the tile spec of the tile that the view needs most, or nothing if it lacks none.
    #[wasm_bindgen(js_name = wantedTile)]
    pub fn wanted_tile(&self) -> Option<Vec<u32>> {
        let for_sensor = || self.sensor.and_then(|camera| self.scene.wanted_tile(&camera, camera.viewport.y as u32));
        let wanted = self.scene.wanted_tile(&self.controller.camera, self.pixel_rows).or_else(for_sensor)?;
        Some(vec![wanted.region as u32, wanted.spec.to_bits()])
    }

    #[wasm_bindgen(js_name = refineTile)]
    pub fn refine_tile(&mut self, screen: &Screen, index: usize, tile: &[u8]) -> Result<(), JsError> {
        self.map().tiles.add(index, screen.upload(tile)?);
        Ok(())
    }

    /// Makes the next `draw` give a picture even if nothing has changed.
    #[wasm_bindgen(js_name = forgetPicture)]
    pub fn forget_picture(&mut self) {
        self.last_frame = None;
    }

    /// Draws at a size in device pixels, or as near to it as the device allows. Returns whether there is a new picture.
    pub fn draw(&mut self, screen: &mut Screen, width: u32, height: u32, is_dark: bool) -> bool {
        let theme = if is_dark { Theme::Dark } else { Theme::Light };
        let size = screen.nearest_size([width, height]);
        let options = DrawOptions { camera: self.controller.camera, theme, size, is_annotated: true };
        self.pixel_rows = size[1];
        self.scene.start_frame();
        self.update_actors(screen, &options);
        let list = DrawList::new(&self.scene, &options);
        let key = Some(list.key());
        let is_drawn = key != self.last_frame && screen.canvas.draw(&screen.renderer, &list).is_ok();
        if is_drawn {
            self.last_frame = key;
        }
        is_drawn
    }

    /// Draws the sensor's picture, by daylight whatever the theme. Returns whether there is a picture.
    #[wasm_bindgen(js_name = drawSensor)]
    pub fn draw_sensor(&mut self, screen: &mut Screen) -> bool {
        let Some(camera) = self.sensor else { return false };
        let size = screen.nearest_size(camera.viewport.to_array().map(|side| side as u32));
        let options = DrawOptions { camera, theme: Theme::Light, size, is_annotated: false };
        self.update_actors(screen, &options);
        screen.canvas.draw(&screen.renderer, &DrawList::new(&self.scene, &options)).is_ok()
    }
}
