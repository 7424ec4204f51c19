//! The first picture of a map in one format, as WebAssembly for a Web Worker. Internal: not a public interface.
#![cfg(target_arch = "wasm32")]

use js_sys::Uint8Array;
use roadlens_engine::{Sketch, Tiling};
use roadlens_scene::TileRegion;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct Sketched {
    pub info: JsValue,
    #[wasm_bindgen(js_name = offersTemporaryLanes)]
    pub offers_temporary_lanes: bool,
    pub ground: f64,
    pub regions: Uint8Array,
    pub tiles: Vec<Uint8Array>,
}

#[wasm_bindgen]
pub fn sketch(bytes: Vec<u8>) -> Option<Sketched> {
    let Sketch { network, info } =
        if cfg!(feature = "lanelet2") { Sketch::lanelet2(bytes) } else { Sketch::opendrive(bytes) }?;
    let (mut tiling, mut tiles) = (Tiling::new(&network, &|_| ()), Vec::new());
    tiling.first_tiles(&network, &|_| (), |tile| tiles.push(tile.to_bytes()[..].into()));
    Some(Sketched {
        info: info.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).ok()?,
        offers_temporary_lanes: info.offers_temporary_lanes,
        ground: tiling.ground(),
        regions: TileRegion::to_bytes(tiling.regions())[..].into(),
        tiles,
    })
}
