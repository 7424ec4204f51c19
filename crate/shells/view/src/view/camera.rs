//! The camera's movements, and conversions between pixels and the map.

use glam::{DVec2, DVec3};
use roadlens_scene::Camera;
use wasm_bindgen::prelude::*;

use super::{Key, View};

impl View {
    fn fit_drawable(&mut self, key: Key) {
        if let Some(bounds) = self.map().drawables.get(&key).map(|drawable| drawable.shape.bounds()) {
            self.controller.fit(&bounds.corners());
        }
    }
}

#[wasm_bindgen]
impl View {
    /// Sets how far panels reach in from each edge. Fits and flights keep clear of them.
    #[wasm_bindgen(js_name = setInsets)]
    pub fn set_insets(&mut self, left: f64, top: f64, right: f64, bottom: f64) {
        self.controller.set_insets([DVec2::new(left, top), DVec2::new(right, bottom)]);
    }

    /// A flight to a point ends with the point on this pixel.
    #[wasm_bindgen(getter)]
    pub fn middle(&self) -> Vec<f64> {
        self.controller.centre_for(DVec2::ZERO).to_array().into()
    }

    /// Advances the camera's animation, and returns whether it has further to go.
    pub fn advance(&mut self, seconds: f64) -> bool {
        let followed = self.followed.or(self.ego);
        let before = std::mem::replace(&mut self.previous_ego, followed);
        self.controller.advance(seconds, followed.map(|now| [before.unwrap_or(now), now]))
    }

    pub fn resize(&mut self, width: f64, height: f64) {
        self.controller.resize(DVec2::new(width, height).max(DVec2::ONE));
    }

    /// Jumps to the first view of the map.
    pub fn open(&mut self, is_from_above: bool) {
        self.controller.open(self.scene.extent(), is_from_above);
    }

    /// This is true until the camera is moved after `open`.
    #[wasm_bindgen(getter = isAsOpened)]
    pub fn is_as_opened(&self) -> bool {
        self.controller.is_as_opened()
    }

    pub fn fit(&mut self) {
        self.controller.fit(&self.scene.extent());
    }

    #[wasm_bindgen(js_name = fitSelection)]
    pub fn fit_selection(&mut self) {
        self.fit_drawable(Key::Selection);
    }

    #[wasm_bindgen(js_name = fitRoute)]
    pub fn fit_route(&mut self) {
        self.fit_drawable(Key::Route);
    }

    #[wasm_bindgen(js_name = flyTo)]
    pub fn fly_to(&mut self, x: f64, y: f64, z: f64) {
        self.controller.fit(&[DVec3::new(x, y, z)]);
    }

    /// The numbers are the target's x, y and z, then the distance, heading and tilt.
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

    /// Projects points of three numbers each to pixels of two. A point behind the eye gives NaN.
    pub fn pixels(&self, points: &[f64]) -> Vec<f64> {
        let pixel = |point: &[f64; 3]| self.controller.camera.pixel((*point).into()).unwrap_or(DVec2::NAN).to_array();
        points.as_chunks().0.iter().flat_map(pixel).collect()
    }

    pub fn reveal(&mut self, x: f64, y: f64, z: f64) {
        self.controller.reveal(DVec3::new(x, y, z));
    }

    #[wasm_bindgen(js_name = bringTo)]
    pub fn bring_to(&mut self, x: f64, y: f64, z: f64, column: f64, row: f64) {
        self.controller.bring_to(DVec3::new(x, y, z), DVec2::new(column, row));
    }

    #[wasm_bindgen(getter, js_name = isFlying)]
    pub fn is_flying(&self) -> bool {
        self.controller.is_flying()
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
