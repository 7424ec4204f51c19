//! What a view shows, and in which colours. After any of these, draw it and fetch the tiles that it wants.

use roadlens_scene::Layer;
use wasm_bindgen::prelude::*;

use super::View;
use crate::screen::Screen;

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"import type { Layer } from "./Layer";"#;

#[wasm_bindgen]
impl View {
    /// At first: lanes, markings, junctions, objects, signals and the grid.
    #[wasm_bindgen(js_name = setLayers)]
    pub fn set_layers(&mut self, #[wasm_bindgen(unchecked_param_type = "Layer[]")] names: Vec<String>) {
        self.stage.layers = names.iter().filter_map(|name| Layer::named(name)).collect();
    }

    /// Takes what the worker's `show` gives.
    #[wasm_bindgen(js_name = setPresences)]
    pub fn set_presences(&mut self, screen: &Screen, presences: &[u8]) {
        self.stage.set_presences(&screen.0, presences);
    }

    /// Takes the colours of the worker's `colouring`, or nothing for the lanes' own materials.
    #[wasm_bindgen(js_name = setColouring)]
    pub fn set_colouring(&mut self, screen: &Screen, colours: Option<Vec<u32>>) {
        self.stage.set_lane_colours(&screen.0, &colours.unwrap_or_default());
    }

    /// How far the mesh may be from the true surface, in device pixels: 0.5 at first, and 0 for the finest everywhere.
    /// It is never coarser than in the first view of the map.
    #[wasm_bindgen(js_name = setDetail)]
    pub fn set_detail(&mut self, pixels: f64) {
        self.stage.pixels_of_error = pixels;
    }
}
