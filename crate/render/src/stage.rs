use glam::DVec3;
use roadlens_scene::{Camera, Detail, FeatureId, Material, Placement};

use crate::{GpuTile, Highlight, MapTiles, Renderer, features::FeatureTable};

/// All that one element shows.
pub struct Stage {
    pub tiles: MapTiles,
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
            tiles: MapTiles::default(),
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

    /// The tile that a view most needs at a finer detail.
    pub fn most_wanted(&self, camera: &Camera) -> Option<(usize, Detail)> {
        self.tiles.most_wanted(camera, self.ground)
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
