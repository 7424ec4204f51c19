use glam::DVec3;
use roadlens_scene::{FeatureId, Material, Placement};

use crate::{GpuTile, Highlight, Renderer, features::FeatureTable};

/// All that one element shows.
pub struct Stage {
    pub tiles: Vec<GpuTile>,
    /// Lines over the map: arrows, then a route.
    pub overlays: [Option<GpuTile>; 2],
    pub car_model: Option<GpuTile>,
    pub car: Option<Placement>,
    pub(crate) ground: f64,
    pub(crate) features: FeatureTable,
    pub(crate) highlights: [Option<(FeatureId, GpuTile)>; 2],
}

impl Stage {
    /// `materials` has one for each feature.
    pub fn new(renderer: &Renderer, materials: Vec<Material>, ground: f64) -> Self {
        let features = FeatureTable::new(renderer, materials);
        Self {
            tiles: Vec::new(),
            overlays: [None, None],
            car_model: None,
            car: None,
            ground,
            features,
            highlights: [None, None],
        }
    }

    /// Tints a feature, and draws a tile over it.
    pub fn highlight(&mut self, kind: Highlight, lit: Option<(FeatureId, GpuTile)>) {
        self.highlights[kind as usize] = lit;
    }

    /// Points that enclose the map.
    pub fn extent(&self) -> Vec<DVec3> {
        self.tiles.iter().flat_map(|tile| tile.bounds.corners()).collect()
    }

    /// Points that enclose an overlay.
    pub fn overlay_extent(&self, index: usize) -> Option<[DVec3; 8]> {
        self.overlays[index].as_ref().map(|tile| tile.bounds.corners())
    }

    /// Points that enclose a highlighted feature.
    pub fn highlight_extent(&self, kind: Highlight) -> Option<[DVec3; 8]> {
        self.highlights[kind as usize].as_ref().map(|(_, tile)| tile.bounds.corners())
    }
}
