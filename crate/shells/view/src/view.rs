mod cover;
mod drive;
mod style;

use glam::{DVec2, DVec3};
use roadlens_render::{GpuTile, Highlight, Stage};
use roadlens_scene::{Camera, CameraController, FeatureId, Placement, Seat, Theme, TileBytes, TileRegion};
use wasm_bindgen::prelude::*;

use crate::screen::Screen;

/// One element's map and camera. Pixels are CSS pixels.
#[wasm_bindgen]
pub struct View {
    stage: Stage,
    controller: CameraController,
    /// Where the ego is, and where it was when the camera last moved.
    car: Option<Placement>,
    chased: Option<Placement>,
    /// While its pictures are wanted.
    sensor: Option<Camera>,
}

fn upload(screen: &Screen, tile: &[u8]) -> Result<GpuTile, JsError> {
    let tile = TileBytes::new(tile).ok_or_else(|| JsError::new("a tile is cut short"))?;
    GpuTile::new(&screen.0, tile).ok_or_else(|| JsError::new("part of the map is too large for this graphics device"))
}

fn highlight_kind(is_selection: bool) -> Highlight {
    if is_selection { Highlight::Selected } else { Highlight::Hovered }
}

#[wasm_bindgen]
impl View {
    #[wasm_bindgen(constructor)]
    pub fn new(screen: &Screen, regions: &[u8], ground: f64) -> Self {
        let stage = Stage::new(&screen.0, TileRegion::from_bytes(regions), ground);
        Self { stage, controller: CameraController::default(), car: None, chased: None, sensor: None }
    }

    #[wasm_bindgen(js_name = addTile)]
    pub fn add_tile(&mut self, screen: &Screen, tile: &[u8]) -> Result<(), JsError> {
        self.stage.tiles.push_first(upload(screen, tile)?);
        Ok(())
    }

    /// The region and the tile spec of the tile that the view most needs; nothing once it has all.
    #[wasm_bindgen(js_name = wantedTile)]
    pub fn wanted_tile(&self) -> Option<Vec<u32>> {
        let for_sensor =
            || self.sensor.and_then(|camera| self.stage.most_wanted(&camera, Some(camera.viewport.y as u32)));
        let wanted = self.stage.most_wanted(&self.controller.camera, None).or_else(for_sensor);
        wanted.map(|(index, spec)| vec![index as u32, spec.to_bits()])
    }

    #[wasm_bindgen(js_name = refineTile)]
    pub fn refine_tile(&mut self, screen: &Screen, index: usize, tile: &[u8]) -> Result<(), JsError> {
        self.stage.tiles.add(index, upload(screen, tile)?);
        Ok(())
    }

    pub fn highlight(&mut self, screen: &Screen, is_selection: bool, feature: u32, tile: &[u8]) -> Result<(), JsError> {
        self.stage.highlight(highlight_kind(is_selection), Some((FeatureId(feature), upload(screen, tile)?)));
        Ok(())
    }

    #[wasm_bindgen(js_name = clearHighlight)]
    pub fn clear_highlight(&mut self, is_selection: bool) {
        self.stage.highlight(highlight_kind(is_selection), None);
    }

    /// No tile clears it.
    #[wasm_bindgen(js_name = setRoute)]
    pub fn set_route(&mut self, screen: &Screen, tile: Option<Vec<u8>>) -> Result<(), JsError> {
        self.stage.route = tile.map(|tile| upload(screen, &tile)).transpose()?;
        Ok(())
    }

    #[wasm_bindgen(js_name = forgetPicture)]
    pub fn forget_picture(&mut self) {
        self.stage.forget_picture();
    }

    /// The size is in device pixels. False where there is no new picture.
    pub fn draw(&mut self, screen: &mut Screen, width: u32, height: u32, is_dark: bool) -> bool {
        self.stage.car = self.car.filter(|_| self.controller.seat() != Some(Seat::Driver)).map(|car| car.position);
        screen.0.draw(
            &mut self.stage,
            &self.controller.camera,
            if is_dark { Theme::Dark } else { Theme::Light },
            [width, height],
        )
    }

    /// Moves the camera on, and says whether it has further to go.
    pub fn advance(&mut self, seconds: f64) -> bool {
        let before = std::mem::replace(&mut self.chased, self.car);
        self.controller.advance(seconds, self.car.map(|now| [before.unwrap_or(now), now]))
    }

    pub fn resize(&mut self, width: f64, height: f64) {
        self.controller.resize(DVec2::new(width, height).max(DVec2::ONE));
    }

    /// Jumps to the first view of the map.
    pub fn open(&mut self, is_from_above: bool) {
        self.controller.open(self.stage.tiles.extent(), is_from_above);
    }

    /// Whether the camera has not been moved since.
    #[wasm_bindgen(getter = isAsOpened)]
    pub fn is_as_opened(&self) -> bool {
        self.controller.is_as_opened()
    }

    pub fn fit(&mut self) {
        self.controller.fit(&self.stage.tiles.extent());
    }

    #[wasm_bindgen(js_name = fitSelection)]
    pub fn fit_selection(&mut self) {
        if let Some(extent) = self.stage.highlight_extent(Highlight::Selected) {
            self.controller.fit(&extent);
        }
    }

    #[wasm_bindgen(js_name = fitRoute)]
    pub fn fit_route(&mut self) {
        if let Some(extent) = self.stage.route_extent() {
            self.controller.fit(&extent);
        }
    }

    #[wasm_bindgen(js_name = flyTo)]
    pub fn fly_to(&mut self, x: f64, y: f64, z: f64) {
        self.controller.fit(&[DVec3::new(x, y, z)]);
    }

    /// Target, distance, heading and tilt.
    #[wasm_bindgen(getter)]
    pub fn camera(&self) -> Vec<f64> {
        let Camera { target, distance, heading, tilt, .. } = self.controller.camera;
        vec![target.x, target.y, target.z, distance, heading, tilt]
    }

    #[wasm_bindgen(js_name = restoreCamera)]
    pub fn restore_camera(&mut self, camera: &[f64]) -> Result<(), JsError> {
        let [x, y, z, distance, heading, tilt] = camera.try_into()?;
        self.controller.jump(
            Camera { target: DVec3::new(x, y, z), distance, heading, tilt, ..self.controller.camera }.within_limits(),
        );
        Ok(())
    }

    /// Two numbers for every three; NaN for a point behind the eye.
    pub fn pixels(&self, points: &[f64]) -> Vec<f64> {
        let pixel = |point: &[f64; 3]| self.controller.camera.pixel((*point).into()).unwrap_or(DVec2::NAN).to_array();
        points.as_chunks().0.iter().flat_map(pixel).collect()
    }

    pub fn reveal(&mut self, x: f64, y: f64, z: f64) {
        self.controller.reveal(DVec3::new(x, y, z));
    }

    #[wasm_bindgen(js_name = toggleTopView)]
    pub fn toggle_top_view(&mut self) {
        self.controller.toggle_top_view();
    }

    #[wasm_bindgen(js_name = faceNorth)]
    pub fn face_north(&mut self) {
        self.controller.face_north();
    }

    pub fn pan(&mut self, from_x: f64, from_y: f64, to_x: f64, to_y: f64) {
        self.controller.pan(DVec2::new(from_x, from_y), DVec2::new(to_x, to_y));
    }

    pub fn zoom(&mut self, x: f64, y: f64, factor: f64) {
        self.controller.zoom(DVec2::new(x, y), factor);
    }

    pub fn orbit(&mut self, turn: f64, tilt: f64) {
        self.controller.orbit(turn, tilt);
    }

    #[wasm_bindgen(js_name = focusOnHeight)]
    pub fn focus_on_height(&mut self, height: f64) {
        self.controller.focus_on_height(height);
    }

    pub fn ray(&self, x: f64, y: f64) -> Vec<f64> {
        self.controller.camera.ray(DVec2::new(x, y)).to_array().into()
    }

    #[wasm_bindgen(js_name = groundPoint)]
    pub fn ground_point(&self, x: f64, y: f64) -> Vec<f64> {
        self.controller.camera.ground_point(DVec2::new(x, y)).to_array().into()
    }

    #[wasm_bindgen(getter = metresPerPixel)]
    pub fn metres_per_pixel(&self) -> f64 {
        self.controller.camera.metres_per_pixel()
    }

    #[wasm_bindgen(getter)]
    pub fn heading(&self) -> f64 {
        self.controller.camera.heading
    }

    #[wasm_bindgen(getter = isTopView)]
    pub fn is_top_view(&self) -> bool {
        self.controller.camera.is_orthographic()
    }
}
