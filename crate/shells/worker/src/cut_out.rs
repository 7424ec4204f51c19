//! A part of an open map, for sharing.

use roadlens_engine::CutOut;
use wasm_bindgen::prelude::*;

use crate::OpenMap;

#[wasm_bindgen(getter_with_clone)]
pub struct Cut {
    pub extension: String,
    pub text: String,
    pub count: usize,
}

#[wasm_bindgen]
impl OpenMap {
    #[wasm_bindgen(js_name = cutOut)]
    pub fn cut_out(&self, names: Vec<String>) -> Result<Cut, JsError> {
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let CutOut { extension, text, count } = self.map.cut_out(&names).map_err(|cause| JsError::new(&cause))?;
        Ok(Cut { extension: extension.into(), text, count })
    }
}
