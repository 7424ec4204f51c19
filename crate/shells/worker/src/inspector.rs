//! What the panels ask of an open map.

use glam::{DVec2, DVec3};
use roadlens_engine::inspector::{self, LabelKind};
use roadlens_scene::{Camera, Ray};
use wasm_bindgen::prelude::*;

use crate::{OpenMap, to_js};

#[wasm_bindgen(typescript_custom_section)]
const IMPORTS: &str = r#"
import type { CrossSection } from "./CrossSection";
import type { Label } from "./Label";
import type { LabelKind } from "./LabelKind";
import type { Matches } from "./Matches";
import type { OutlinePage } from "./OutlinePage";
import type { Profile } from "./Profile";
import type { Spelling } from "./Spelling";
import type { Summary } from "./Summary";
"#;

#[wasm_bindgen]
impl OpenMap {
    #[wasm_bindgen(unchecked_return_type = "Matches")]
    pub fn search(&self, text: &str) -> Result<JsValue, JsError> {
        to_js(self.map.search(text))
    }

    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn summary(&self) -> Result<JsValue, JsError> {
        to_js(self.map.summary())
    }

    #[wasm_bindgen(unchecked_return_type = "Spelling[]")]
    pub fn spellings(&self, point: &[f64], lane: Option<String>, s: Option<f64>) -> Result<JsValue, JsError> {
        to_js(self.map.spellings(DVec3::from_array(point.try_into()?), lane.as_deref().zip(s)))
    }

    #[wasm_bindgen(js_name = surfacePoint)]
    pub fn surface_point(&self, ray: &[f64]) -> Result<Option<Vec<f64>>, JsError> {
        Ok(self.map.surface_point(Ray::from_array(ray.try_into()?)).map(|point| point.to_array().into()))
    }
}

#[wasm_bindgen]
pub struct ProfilePath(inspector::ProfilePath);

#[wasm_bindgen]
impl ProfilePath {
    pub fn along(open: &OpenMap, name: &str) -> Option<ProfilePath> {
        inspector::ProfilePath::along(&open.map, name).map(Self)
    }

    #[wasm_bindgen(js_name = ofRoute)]
    pub fn of_route(open: &OpenMap, lanes: Vec<String>) -> Option<ProfilePath> {
        inspector::ProfilePath::of_route(&open.map, &lanes).map(Self)
    }

    #[wasm_bindgen(unchecked_return_type = "Profile")]
    pub fn profile(&self, open: &OpenMap, from: Option<f64>, to: Option<f64>) -> Result<JsValue, JsError> {
        to_js(self.0.profile(&open.map, from.zip(to).map(Into::into)))
    }

    #[wasm_bindgen(js_name = crossSection, unchecked_return_type = "CrossSection")]
    pub fn cross_section(&self, open: &OpenMap, at: f64) -> Result<JsValue, JsError> {
        to_js(self.0.cross_section(&open.map, at))
    }

    pub fn nearest(&self, open: &OpenMap, x: f64, y: f64) -> f64 {
        self.0.nearest(&open.map, DVec2::new(x, y))
    }

    #[wasm_bindgen(js_name = placeOf)]
    pub fn place_of(&self, open: &OpenMap, lane: &str, s: f64) -> Option<f64> {
        self.0.place_of(&open.map, lane, s)
    }
}

#[wasm_bindgen]
pub struct Outline(inspector::Outline);

#[wasm_bindgen]
impl Outline {
    #[wasm_bindgen(constructor)]
    pub fn new(open: &OpenMap) -> Self {
        Self(inspector::Outline::new(&open.map))
    }

    #[wasm_bindgen(unchecked_return_type = "OutlinePage")]
    pub fn page(&self, open: &OpenMap, first: usize, count: usize) -> Result<JsValue, JsError> {
        to_js(self.0.page(&open.map, first, count))
    }

    #[wasm_bindgen(js_name = setOpen)]
    pub fn set_open(&mut self, open: &OpenMap, row: usize, is_open: bool) {
        self.0.set_open(&open.map, row, is_open);
    }

    pub fn reveal(&mut self, open: &OpenMap, name: &str) -> Option<usize> {
        self.0.reveal(&open.map, name)
    }
}

#[wasm_bindgen]
pub struct Labels(inspector::Labels);

#[wasm_bindgen]
impl Labels {
    #[wasm_bindgen(constructor)]
    pub fn new(open: &OpenMap) -> Self {
        Self(inspector::Labels::new(&open.map))
    }

    /// `view` is the camera's target, distance, heading and tilt, then the viewport's width and height.
    #[wasm_bindgen(unchecked_return_type = "Label[]")]
    pub fn place(
        &self,
        open: &OpenMap,
        view: &[f64],
        #[wasm_bindgen(unchecked_param_type = "LabelKind[]")] kinds: JsValue,
    ) -> Result<JsValue, JsError> {
        let [x, y, z, distance, heading, tilt, width, height] = view.try_into()?;
        let (target, viewport) = (DVec3::new(x, y, z), DVec2::new(width, height));
        let camera = Camera { target, distance, heading, tilt, viewport, ..Camera::default() };
        let kinds: Vec<LabelKind> = serde_wasm_bindgen::from_value(kinds)?;
        to_js(self.0.place(&open.map, &camera, &kinds))
    }
}
