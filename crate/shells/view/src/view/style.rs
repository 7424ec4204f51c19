//! What a view shows, and in which colours. After any of these calls, draw the view and fetch the tiles that it wants.

use roadlens_scene::{Layer, Layers};
use wasm_bindgen::prelude::*;

use super::View;
use crate::screen::Screen;

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"import type { Layer } from "../engine/protocol.js";"#;

#[wasm_bindgen]
impl View {
    /// The default layers are lanes, markings, junctions, objects, signals and the grid.
    #[wasm_bindgen(js_name = setLayers)]
    pub fn set_layers(&mut self, #[wasm_bindgen(unchecked_param_type = "Layer[]")] names: Vec<String>) {
        let layers: Layers = names.iter().filter_map(|name| Layer::named(name)).collect();
        self.map().layers = layers;
        self.scene.shows_grid = layers.has(Layer::Grid);
    }

    /// Takes the table of visibility that the worker's `show` returns.
    #[wasm_bindgen(js_name = setPresences)]
    pub fn set_presences(&mut self, screen: &Screen, presences: &[u8]) {
        self.map().set_presences(&screen.renderer, presences);
    }

    /// Takes the colours of the worker's `colouring`, or nothing for the lanes' own materials.
    #[wasm_bindgen(js_name = setColouring)]
    pub fn set_colouring(&mut self, screen: &Screen, colours: Option<Vec<u32>>) {
        self.map().set_lane_colours(&screen.renderer, &colours.unwrap_or_default());
    }

    /// Sets how far the mesh may be from the true surface, in device pixels. The default is 0.5, and 0 means the
    /// finest detail everywhere. The mesh is never coarser than in the first view of the map.
    #[wasm_bindgen(js_name = setDetail)]
    pub fn set_detail(&mut self, pixels: f64) {
        self.scene.max_error_pixels = pixels;
    }
}
