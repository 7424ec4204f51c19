//! Edits of the open map's file.

use glam::DVec3;
use roadlens_scene::Ray;
use wasm_bindgen::prelude::*;

use crate::{
    OpenMap,
    files::{Files, Unpacked},
    from_js, refusal, to_js,
};

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"
import type { Dragged } from "./Dragged";
import type { Edit } from "./Edit";
import type { Editable } from "./Editable";
"#;

#[wasm_bindgen]
impl OpenMap {
    #[wasm_bindgen(unchecked_return_type = "Editable | null")]
    pub fn editable(&self, name: &str) -> Result<JsValue, JsError> {
        to_js(self.map.editable(name))
    }

    #[wasm_bindgen(unchecked_return_type = "Dragged | null")]
    pub fn dragged(&self, from: &[f64], ray: &[f64], reach: f64) -> Result<JsValue, JsError> {
        to_js(self.map.dragged(DVec3::from_array(from.try_into()?), Ray::from_array(ray.try_into()?), reach))
    }

    pub fn edited(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Edit")] edit: JsValue,
        files: Files,
    ) -> Result<Option<Unpacked>, JsError> {
        Ok(self.map.edited(&from_js(edit)?, files.0).map_err(refusal)?.map(Unpacked::from))
    }
}
