//! The engine, as WebAssembly for a Web Worker. Internal: not a public interface.
#![cfg(target_arch = "wasm32")]

mod cut_out;
mod drive;
mod edit;
mod files;
#[cfg(feature = "full")]
mod full;
mod inspector;
mod style;

use std::cell::Cell;

use js_sys::{Date, Function, Uint8Array};
use roadlens_engine::{Heights, Map, Options, Tiling};
use roadlens_scene::{Ray, Tile, TileRegion, TileSpec};
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

use self::files::Files;

/// The fraction of a load that is reading; the rest is meshing.
const READING: f64 = 0.65;
/// The clock is read once in each such fraction.
const PROGRESS_STEP: f64 = 0.02;
/// Each report has the page drawn again, which takes time from the load where cores are few.
const PROGRESS_MS: f64 = 200.0;

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"
import type { Excerpt } from "./Excerpt";
import type { FindingGroup } from "./FindingGroup";
import type { Info } from "./Info";
import type { Inspection } from "./Inspection";
import type { Location } from "./Location";
import type { Route } from "./Route";
"#;

fn to_js(value: impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsError> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

fn refusal(cause: impl ToString) -> JsError {
    JsError::new(&cause.to_string())
}

fn buffer(tile: &Tile) -> Uint8Array {
    Uint8Array::from(&tile.to_bytes()[..])
}

/// Tells a JavaScript function of progress over a part of the whole.
fn reporter(callback: &Function, [from, to]: [f64; 2]) -> impl Fn(f64) {
    let (stepped, reported_at) = (Cell::new(from), Cell::new(f64::NEG_INFINITY));
    move |fraction| {
        let overall = from + (to - from) * fraction;
        if overall < stepped.get() + PROGRESS_STEP {
            return;
        }
        stepped.set(overall);
        if Date::now() >= reported_at.get() + PROGRESS_MS {
            reported_at.set(Date::now());
            // A listener that fails is no reason to lose the map.
            let _ = callback.call1(&JsValue::NULL, &overall.into());
        }
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct Meshed {
    pub regions: Uint8Array,
    pub tiles: Vec<Uint8Array>,
    pub ground: f64,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Highlighted {
    pub feature: u32,
    pub tile: Uint8Array,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Routed {
    route: JsValue,
    pub tile: Uint8Array,
}

#[wasm_bindgen]
impl Routed {
    #[wasm_bindgen(getter, unchecked_return_type = "Route")]
    pub fn route(&self) -> JsValue {
        self.route.clone()
    }
}

#[wasm_bindgen(unchecked_return_type = "FindingGroup[]")]
pub fn check(files: Files) -> Result<JsValue, JsError> {
    to_js(roadlens_engine::digest(roadlens_engine::check(files.0)?))
}

#[wasm_bindgen]
pub struct OpenMap {
    map: Map,
    tiling: Option<Tiling>,
}

#[wasm_bindgen]
impl OpenMap {
    #[wasm_bindgen(constructor)]
    pub fn new(
        files: Files,
        is_draped: bool,
        has_temporary_lanes: bool,
        #[wasm_bindgen(unchecked_param_type = "(fraction: number) => void")] progress: &Function,
    ) -> Result<Self, JsError> {
        let heights = if is_draped { Heights::Terrain } else { Heights::Own };
        Ok(Self {
            map: Map::open(files.0, Options { heights, has_temporary_lanes }, &reporter(progress, [0.0, READING]))?,
            tiling: None,
        })
    }

    pub fn mesh(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "(fraction: number) => void")] progress: &Function,
    ) -> Meshed {
        let (network, progress, mut tiles) = (self.map.network(), reporter(progress, [READING, 1.0]), Vec::new());
        let tiling = self.tiling.insert(Tiling::new(network, &progress));
        tiling.first_tiles(network, &progress, |tile| tiles.push(buffer(&tile)));
        let regions = Uint8Array::from(&TileRegion::to_bytes(tiling.regions())[..]);
        Meshed { regions, tiles, ground: tiling.ground() }
    }

    /// In place of `mesh`, for a view that has what that gives.
    pub fn divide(&mut self) {
        self.tiling = Some(Tiling::new(self.map.network(), &|_| ()).without_first_tiles());
    }

    /// Of one of the regions, by the tile spec that a view wants.
    pub fn tile(&self, index: usize, spec: u32) -> Result<Uint8Array, JsError> {
        let tile =
            self.tiling.as_ref().and_then(|tiling| tiling.tile(self.map.network(), index, TileSpec::from_bits(spec)));
        Ok(buffer(&tile.ok_or_else(|| JsError::new("the map has no such tile"))?))
    }

    #[wasm_bindgen(unchecked_return_type = "Info")]
    pub fn info(&self) -> Result<JsValue, JsError> {
        to_js(self.map.info())
    }

    /// A sentence on each.
    #[wasm_bindgen(js_name = unusedFiles)]
    pub fn unused_files(&self) -> Vec<String> {
        self.map.info().unused_files.clone()
    }

    #[wasm_bindgen(js_name = hasTerrain)]
    pub fn has_terrain(&self) -> bool {
        self.map.network().terrain.is_some()
    }

    #[wasm_bindgen(js_name = hasGeoreference)]
    pub fn has_georeference(&self) -> bool {
        self.map.has_georeference()
    }

    #[wasm_bindgen(unchecked_return_type = "Excerpt")]
    pub fn excerpt(&self, focus: u32, start: u32, end: u32) -> Result<JsValue, JsError> {
        to_js(self.map.excerpt(focus, [start, end]))
    }

    #[wasm_bindgen(unchecked_return_type = "Inspection | null")]
    pub fn pick(&self, ray: &[f64]) -> Result<JsValue, JsError> {
        to_js(self.map.pick(Ray::from_array(ray.try_into()?)))
    }

    #[wasm_bindgen(unchecked_return_type = "Inspection | null")]
    pub fn inspect(&self, name: &str) -> Result<JsValue, JsError> {
        to_js(self.map.inspect(name))
    }

    #[wasm_bindgen(js_name = inspectNear, unchecked_return_type = "Inspection | null")]
    pub fn inspect_near(&self, name: &str, point: &[f64]) -> Result<JsValue, JsError> {
        to_js(self.map.inspect_near(name, point.try_into()?))
    }

    #[wasm_bindgen(unchecked_return_type = "Location")]
    pub fn locate(&self, x: f64, y: f64, z: Option<f64>) -> Result<JsValue, JsError> {
        to_js(self.map.locate(x, y, z))
    }

    pub fn route(&self, from: &str, to: &str, either_way: bool) -> Result<Routed, JsError> {
        let (route, tile) = self.map.drawn_route([from, to], either_way).map_err(refusal)?;
        Ok(Routed { route: to_js(route)?, tile: buffer(&tile) })
    }

    pub fn highlight(&self, name: &str) -> Option<Highlighted> {
        self.map.highlight(name).map(|(feature, tile)| Highlighted { feature: feature.0, tile: buffer(&tile) })
    }
}
