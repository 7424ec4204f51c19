//! An author's highlights, the view that frames them, and the places of their labels.

use glam::{DVec2, DVec3};
use roadlens_render::{Drawable, Shape, Tint};
use roadlens_scene::{DIMMING, FeatureId, HIGHLIGHT_STRENGTH, place_callouts};
use wasm_bindgen::prelude::*;

use super::{Key, View};
use crate::screen::Screen;

/// Reads four numbers as two points.
fn pairs(numbers: &[f64]) -> Vec<[DVec2; 2]> {
    numbers.as_chunks().0.iter().map(|&[a, b, c, d]| [DVec2::new(a, b), DVec2::new(c, d)]).collect()
}

#[wasm_bindgen]
impl View {
    /// The colour is 0xRRGGBB. A slot that is given no tile is emptied.
    #[wasm_bindgen(js_name = setHighlight)]
    pub fn set_highlight(
        &mut self,
        screen: &Screen,
        slot: u32,
        colour: u32,
        feature: u32,
        tile: Option<Vec<u8>>,
    ) -> Result<(), JsError> {
        let (feature, tint) = (FeatureId(feature), Tint { colour: Some(colour), strength: HIGHLIGHT_STRENGTH });
        let tile = tile.map(|tile| screen.upload(&tile)).transpose()?;
        self.set_drawable(
            Key::Highlight(slot),
            tile.map(|tile| Drawable::annotation(Shape::Highlight { tile, feature, tint })),
        );
        Ok(())
    }

    #[wasm_bindgen(js_name = setDimmed)]
    pub fn set_dimmed(&mut self, is_dimmed: bool) {
        self.map().dimming = if is_dimmed { DIMMING } else { 0.0 };
    }

    /// Keeps points of three numbers each in view, until the camera is moved.
    pub fn frame(&mut self, points: &[f64], is_from_above: bool, is_flight: bool) {
        let points = points.as_chunks().0.iter().copied().map(DVec3::from).collect();
        self.controller.frame(points, is_from_above, is_flight);
    }

    /// An obstacle is its left, top, right and bottom, and a callout the pixel of its anchor and its size. Gives the
    /// left and top of each callout, or NaN.
    #[wasm_bindgen(js_name = placeCallouts)]
    pub fn place_callouts(&self, obstacles: &[f64], callouts: &[f64]) -> Vec<f64> {
        let boxes = place_callouts(self.controller.camera.viewport, &pairs(obstacles), &pairs(callouts));
        boxes.into_iter().flat_map(|it| it.map_or(DVec2::NAN, |[corner, _]| corner).to_array()).collect()
    }
}
