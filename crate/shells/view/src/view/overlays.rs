//! Annotations that the page draws over the map. Giving a setter no tile removes its annotation.

use roadlens_render::{Drawable, GpuTile, Shape, Tint};
use roadlens_scene::FeatureId;
use wasm_bindgen::prelude::*;

use super::{Key, View};
use crate::{error::ViewError, screen::Screen};

const HOVER_TINT: Tint = Tint { colour: None, strength: 0.3 };
/// Points smaller than this many CSS pixels would fall between the samples.
const MIN_POINT_PIXELS: f32 = 1.5;

fn highlight_key(is_selection: bool) -> Key {
    if is_selection { Key::Selection } else { Key::Hover }
}

/// A scan's tile has an instance of a small model for each point.
fn scan(tile: GpuTile) -> Shape {
    Shape::Mesh { tile, min_instance_pixels: MIN_POINT_PIXELS }
}

impl View {
    /// Returns the tile's origin, or an empty list if there is no tile.
    pub(super) fn set_overlay(
        &mut self,
        screen: &Screen,
        key: Key,
        tile: Option<Vec<u8>>,
        shape: fn(GpuTile) -> Shape,
    ) -> Result<Vec<f64>, JsError> {
        let tile = tile.map(|tile| screen.upload(&tile)).transpose()?;
        let origin = tile.as_ref().map_or(Vec::new(), |tile| tile.origin.to_array().into());
        self.set_drawable(key, tile.map(shape).map(Drawable::annotation));
        Ok(origin)
    }
}

#[wasm_bindgen]
impl View {
    pub fn highlight(&mut self, screen: &Screen, is_selection: bool, feature: u32, tile: &[u8]) -> Result<(), JsError> {
        let tint = if is_selection { Tint::default() } else { HOVER_TINT };
        let shape = Shape::Highlight { tile: screen.upload(tile)?, feature: FeatureId(feature), tint };
        self.set_drawable(highlight_key(is_selection), Some(Drawable::annotation(shape)));
        Ok(())
    }

    #[wasm_bindgen(js_name = clearHighlight)]
    pub fn clear_highlight(&mut self, is_selection: bool) {
        self.set_drawable(highlight_key(is_selection), None);
    }

    #[wasm_bindgen(js_name = setRoute)]
    pub fn set_route(&mut self, screen: &Screen, tile: Option<Vec<u8>>) -> Result<(), JsError> {
        self.set_overlay(screen, Key::Route, tile, Shape::lines).map(drop)
    }

    /// The lines of a later slot lie over those of an earlier one.
    #[wasm_bindgen(js_name = setOverlayLines)]
    pub fn set_overlay_lines(&mut self, screen: &Screen, slot: u32, tile: Option<Vec<u8>>) -> Result<(), JsError> {
        self.set_overlay(screen, Key::OverlayLines(slot), tile, Shape::lines).map(drop)
    }

    /// Shows the lidar's points.
    #[wasm_bindgen(js_name = setCloud)]
    pub fn set_cloud(&mut self, screen: &Screen, tile: Option<Vec<u8>>) -> Result<(), JsError> {
        self.set_overlay(screen, Key::Lidar, tile, scan).map(drop)
    }

    /// Shows an external vehicle's path, pose, objects or point cloud, in slots 0 to 3. Returns the tile's origin.
    #[wasm_bindgen(js_name = setObservation)]
    pub fn set_observation(
        &mut self,
        screen: &Screen,
        slot: usize,
        tile: Option<Vec<u8>>,
    ) -> Result<Vec<f64>, JsError> {
        let (key, shape): (_, fn(GpuTile) -> Shape) = match slot {
            0 => (Key::ExternalPath, Shape::lines),
            1 => (Key::ExternalPose, Shape::mesh),
            2 => (Key::ExternalObjects, Shape::mesh),
            3 => (Key::ExternalPoints, scan),
            _ => return Err(ViewError::NoSuchSlot.into()),
        };
        self.set_overlay(screen, key, tile, shape)
    }
}
