//! What a view needs from the map to show some of it, or to colour it.

use roadlens_engine::{Layer, layer_legend};
use wasm_bindgen::prelude::*;

use crate::{OpenMap, to_js};

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"
import type { ColourBy } from "./ColourBy";
import type { Layer } from "./Layer";
import type { Legend } from "./Legend";
"#;

#[wasm_bindgen(getter_with_clone)]
pub struct Colouring {
    /// For the view's `setColouring`.
    pub colours: Vec<u32>,
    legend: JsValue,
}

#[wasm_bindgen]
impl Colouring {
    #[wasm_bindgen(getter, unchecked_return_type = "Legend")]
    pub fn legend(&self) -> JsValue {
        self.legend.clone()
    }
}

/// Of those layers whose colours have a meaning.
#[wasm_bindgen(js_name = layerLegends, unchecked_return_type = "Legend[]")]
pub fn layer_legends(
    #[wasm_bindgen(unchecked_param_type = "Layer[]")] layers: Vec<String>,
) -> Result<JsValue, JsError> {
    to_js(layers.iter().filter_map(|name| layer_legend(Layer::named(name)?)).collect::<Vec<_>>())
}

#[wasm_bindgen]
impl OpenMap {
    /// Whether it makes a difference to open it with temporary lanes.
    #[wasm_bindgen(js_name = offersTemporaryLanes)]
    pub fn offers_temporary_lanes(&self) -> bool {
        self.map.info().offers_temporary_lanes
    }

    /// Says what can be picked, and gives what the view's `setPresences` takes. A road or junction is hidden or
    /// isolated with its lanes, markings, objects and signals. No isolated items means that all are shown.
    pub fn show(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Layer[]")] layers: Vec<String>,
        hidden: Vec<String>,
        isolated: Vec<String>,
    ) -> Vec<u8> {
        let layers = layers.iter().filter_map(|name| Layer::named(name)).collect();
        self.map.show(layers, &hidden, &isolated).iter().map(|presence| *presence as u8).collect()
    }

    pub fn colouring(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ColourBy")] by: JsValue,
        low: Option<f64>,
        high: Option<f64>,
    ) -> Result<Colouring, JsError> {
        let (colours, legend) = self.map.colouring(serde_wasm_bindgen::from_value(by)?, low.zip(high).map(Into::into));
        Ok(Colouring { colours: colours.to_words(), legend: to_js(legend)? })
    }
}
