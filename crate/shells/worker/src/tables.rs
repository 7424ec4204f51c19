//! Fetches large tables that few maps need, when one first does.

use std::{cell::Cell, sync::OnceLock};

use wasm_bindgen::prelude::*;

// The worker's script defines these functions.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = fetchEpsgTable)]
    fn fetch_epsg_table() -> Result<String, JsValue>;

    #[wasm_bindgen(catch, js_name = loadEncodingTables)]
    fn load_encoding_tables(memory: JsValue) -> Result<(), JsValue>;
}

static EPSG_TABLE: OnceLock<String> = OnceLock::new();

thread_local! {
    static FAILURE: Cell<Option<JsValue>> = Cell::default();
    static HAS_ENCODING_TABLES: Cell<bool> = Cell::default();
}

fn noting_failure<T>(outcome: Result<T, JsValue>) -> Option<T> {
    outcome.map_err(|failure| FAILURE.set(Some(failure))).ok()
}

pub fn provide_epsg_table() {
    roadlens_geo::provide_epsg_table(|| {
        let fetch = || noting_failure(fetch_epsg_table()).map(|text| EPSG_TABLE.get_or_init(|| text));
        EPSG_TABLE.get().or_else(fetch).map_or("", String::as_str)
    });
}

/// Only the engine calls this, since the build takes those tables out of no other module.
pub fn provide_encoding_tables() {
    roadlens_source::provide_encoding_tables(|| {
        let load = || noting_failure(load_encoding_tables(wasm_bindgen::memory())).is_some();
        HAS_ENCODING_TABLES.set(HAS_ENCODING_TABLES.get() || load());
        HAS_ENCODING_TABLES.get()
    });
}

pub fn take_failure() -> Option<JsValue> {
    FAILURE.take()
}
