//! The files of a baked map, which the worker's script fetches.

use roadlens_baked::BakedFolder;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A failure is thrown through the module, which cannot be used after that.
    #[wasm_bindgen(js_name = fetchBakedFile)]
    fn fetch(path: &str) -> Vec<u8>;

    #[wasm_bindgen(js_name = rejectBakedFile)]
    fn reject(path: &str);
}

pub struct JsFolder;

impl BakedFolder for JsFolder {
    fn fetch(&self, path: &str) -> Vec<u8> {
        fetch(path)
    }

    fn reject(&self, path: &str) -> ! {
        reject(path);
        unreachable!("the script has thrown")
    }
}
