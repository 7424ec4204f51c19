use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::View;

#[wasm_bindgen]
impl View {
    /// How far panels reach in from each edge, which fitting and flying allow for.
    #[wasm_bindgen(js_name = setCover)]
    pub fn set_cover(&mut self, left: f64, top: f64, right: f64, bottom: f64) {
        self.controller.set_cover([DVec2::new(left, top), DVec2::new(right, bottom)]);
    }

    /// The pixel that a flight to a point ends on.
    #[wasm_bindgen(getter)]
    pub fn middle(&self) -> Vec<f64> {
        self.controller.middle_for(DVec2::ZERO).to_array().into()
    }
}
