use roadlens_scene::{Camera, Layer, Layers, TileCache, TileQuery, TileRegion};

use crate::{
    drawable::Drawable, feature_tables::FeatureTables, gpu_tile::GpuTile, keyed_list::KeyedList, renderer::Renderer,
};

/// A map's tiles and any drawables, which share their layers and feature tables.
pub struct Group<K> {
    pub tiles: TileCache<GpuTile>,
    /// Drawables of one kind are drawn in the order of their keys.
    pub drawables: KeyedList<K, Drawable>,
    pub layers: Layers,
    /// The map takes this fraction of the ground's colour, but for its tinted features.
    pub dimming: f32,
    pub(crate) tables: FeatureTables,
}

impl<K> Group<K> {
    /// Returns a group for a map with these regions. A group with no regions holds only drawables.
    pub fn new(renderer: &Renderer, regions: Vec<TileRegion>) -> Self {
        Self {
            tiles: TileCache::new(regions),
            drawables: KeyedList::default(),
            layers: Layers::USUAL,
            dimming: 0.0,
            tables: FeatureTables::new(renderer),
        }
    }

    /// Takes one [`roadlens_scene::Presence`] for each feature. Features past the end are shown.
    pub fn set_presences(&mut self, renderer: &Renderer, presences: &[u8]) {
        self.tables.set_presences(renderer, presences);
    }

    /// Takes the result of [`roadlens_scene::LaneColours::to_words`], or no words for the lanes' own materials.
    pub fn set_lane_colours(&mut self, renderer: &Renderer, words: &[u32]) {
        self.tables.set_lane_colours(renderer, words);
    }

    /// Returns the chosen layers together with those that follow from them.
    pub(crate) fn shown_layers(&self, is_annotated: bool) -> Layers {
        let chosen = if is_annotated { self.layers } else { Layers::USUAL };
        let has_single_lanes = is_annotated && self.tables.styles_single_lanes();
        (chosen.with(Layer::Always, true))
            .with(Layer::Earthworks, chosen.has(Layer::Lanes))
            .with(Layer::JunctionLanes, has_single_lanes && chosen.has(Layer::Junctions))
    }

    /// Returns what a camera needs of the tiles. `error` is a fraction of the picture's height.
    pub(crate) fn demand(&self, camera: &Camera, error: f64) -> TileQuery {
        let guides = self.layers.guides().with(Layer::JunctionLanes, self.tables.styles_single_lanes());
        TileQuery { camera: *camera, guides, error }
    }
}
