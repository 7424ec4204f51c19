//! Fetches the table of EPSG codes when a map first names one.

use std::{cell::Cell, sync::OnceLock};

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The worker's script defines this function.
    #[wasm_bindgen(catch, js_name = fetchEpsgTable)]
    fn fetch_table() -> Result<String, JsValue>;
}

static TABLE: OnceLock<String> = OnceLock::new();

thread_local! {
    static FAILURE: Cell<Option<JsValue>> = Cell::default();
}

pub fn provide() {
    roadlens_geo::provide_epsg_table(|| {
        let fetch =
            || fetch_table().map_err(|failure| FAILURE.set(Some(failure))).ok().map(|text| TABLE.get_or_init(|| text));
        TABLE.get().or_else(fetch).map_or("", String::as_str)
    });
}

pub fn take_failure() -> Option<JsValue> {
    FAILURE.take()
}
