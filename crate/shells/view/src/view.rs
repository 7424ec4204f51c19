mod actors;
mod annotations;
mod camera;
mod datasets;
mod overlays;
mod style;

use roadlens_render::{DrawList, DrawOptions, Drawable, FrameKey, Group, Scene};
use roadlens_scene::{Actors, Camera, CameraController, Detail, Placement, Theme, TileBytes, TileRegion};
use wasm_bindgen::prelude::*;

use crate::{error::ViewError, screen::Screen};

/// The keys of the scene's one group and of its drawables. Where lines overlap, the later key's are seen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Map,
    /// Each has its overlay's slot, and its own number within that.
    Node(u32, u32),
    Highlight(u32),
    Hover,
    Selection,
    Route,
    Actors,
    Lidar,
    ExternalPath,
    ExternalPose,
    ExternalObjects,
    ExternalPoints,
    RecordedActors,
    OverlayLines(u32),
}

/// One element's map and camera. Pixels are CSS pixels.
#[wasm_bindgen]
pub struct View {
    scene: Scene<Key>,
    controller: CameraController,
    actors: Actors,
    ego: Option<Placement>,
    recorded: Actors,
    /// The cameras follow this recorded road user in place of the ego.
    followed: Option<Placement>,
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
            recorded: Actors::default(),
            followed: None,
            previous_ego: None,
            sensor: None,
            pixel_rows: 0,
            last_frame: None,
        }
    }

    /// Shares the tiles of an earlier version of the map. `levels` are those that the engine gives.
    #[wasm_bindgen(js_name = keepTiles)]
    pub fn keep_tiles(&mut self, earlier: &Self, levels: &[u8]) {
        let finest = levels.iter().map(|level| level.checked_sub(1).map(Detail::new));
        self.map().tiles.keep(&earlier.scene.groups[&Key::Map].tiles, finest);
    }

    /// Adds the first tile of the next root region that has none.
    #[wasm_bindgen(js_name = addTile)]
    pub fn add_tile(&mut self, screen: &Screen, tile: &[u8]) -> Result<(), JsError> {
        self.map().tiles.push_first(screen.upload(tile)?);
        Ok(())
    }

    /// Adds a tile to a view that has no regions, of a map that is being read. A camera that is as opened takes it in.
    #[wasm_bindgen(js_name = addPreview)]
    pub fn add_preview(&mut self, screen: &Screen, tile: &[u8]) -> Result<(), JsError> {
        let bounds = TileBytes::new(tile).ok_or(ViewError::TruncatedTile)?.bounds;
        let is_first = self.scene.extent().is_empty();
        self.map().tiles.push_root(bounds, screen.upload(tile)?);
        self.scene.ground = if is_first { bounds.min.z } else { self.scene.ground.min(bounds.min.z) };
        if is_first || self.controller.is_as_opened() {
            self.open(false);
        }
        Ok(())
    }

    /// Returns the region and the tile spec of each tile that the view lacks, the most urgent first.
    #[wasm_bindgen(js_name = wantedTiles)]
    pub fn wanted_tiles(&self) -> Vec<u32> {
        let cameras = [(self.controller.camera, self.pixel_rows)].into_iter();
        let cameras = cameras.chain(self.sensor.map(|camera| (camera, camera.viewport.y as u32)));
        let wanted = cameras.flat_map(|(camera, rows)| self.scene.wanted_tiles(&camera, rows));
        wanted.flat_map(|wanted| [wanted.region as u32, wanted.spec.to_bits()]).collect()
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
