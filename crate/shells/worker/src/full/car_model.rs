//! The user's own model for the ego.

use js_sys::Uint8Array;
use roadlens_engine::CarModel;
use wasm_bindgen::prelude::*;

use crate::{buffer, from_js, refusal, to_js};

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"
import type { Fitting } from "./Fitting";
"#;

#[wasm_bindgen]
pub struct Model(CarModel);

#[wasm_bindgen]
impl Model {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<Self, JsError> {
        CarModel::read(bytes).map(Self).map_err(refusal)
    }

    #[wasm_bindgen(js_name = maxBytes)]
    pub fn max_bytes() -> usize {
        roadlens_engine::MAX_MODEL_BYTES
    }

    #[wasm_bindgen(js_name = usualFitting, unchecked_return_type = "Fitting")]
    pub fn usual_fitting(&self) -> Result<JsValue, JsError> {
        to_js(self.0.usual_fitting())
    }

    pub fn actor_meshes(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Fitting")] fitting: JsValue,
    ) -> Result<Uint8Array, JsError> {
        Ok(buffer(&self.0.actor_meshes(from_js(fitting)?).map_err(refusal)?))
    }
}
