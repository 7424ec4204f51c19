use glam::DVec3;
use roadlens_scene::{Actors, Camera, Demand, Detail, FeatureId, Layer, Layers, TileCache, TileRegion, TileSpec};

use crate::{
    GpuTile, Renderer,
    tables::{Table, bind},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Hovered,
    Selected,
}

/// All that a picture depends on.
#[derive(PartialEq)]
pub(crate) struct Likeness {
    pub size: [u32; 2],
    pub uniforms: Vec<u8>,
    pub tiles: Vec<u32>,
    pub tables: wgpu::BindGroup,
}

/// All that one element shows.
pub struct Stage {
    pub tiles: TileCache<GpuTile>,
    /// How far a tile may be from the true surface on the screen.
    pub pixels_of_error: f64,
    /// Of the latest frame.
    pub(crate) pixel_rows: u32,
    pub route: Option<GpuTile>,
    /// The models of the set of actors.
    pub actor_meshes: Option<GpuTile>,
    pub actors: Actors,
    /// Of the ego, unless the camera is in it.
    pub car: Option<DVec3>,
    /// A lidar's points.
    pub cloud: Option<GpuTile>,
    /// What a vehicle outside has sent: its path, its pose, the objects that it sees, and its point cloud.
    pub observations: [Option<GpuTile>; 4],
    /// While it is drawn for a sensor, which sees nothing that is there to explain the map.
    pub is_sensed: bool,
    /// Those that the user has chosen.
    pub layers: Layers,
    pub(crate) ground: f64,
    pub(crate) highlights: [Option<(FeatureId, GpuTile)>; 2],
    pub(crate) presence_count: u32,
    pub(crate) coloured_lanes: u32,
    pub(crate) bindings: wgpu::BindGroup,
    pub(crate) last_picture: Option<Likeness>,
    presences: Table,
    colours: Table,
}

impl Stage {
    pub fn new(renderer: &Renderer, regions: Vec<TileRegion>, ground: f64) -> Self {
        let (presences, colours) = (Table::of_bytes(renderer, &[]), Table::of_words(renderer, &[]));
        Self {
            tiles: TileCache::new(regions),
            pixels_of_error: Detail::USUAL_PIXELS,
            pixel_rows: 0,
            route: None,
            actor_meshes: None,
            actors: Actors::default(),
            car: None,
            cloud: None,
            observations: Default::default(),
            is_sensed: false,
            layers: Layers::USUAL,
            ground,
            highlights: [None, None],
            presence_count: 0,
            coloured_lanes: 0,
            bindings: bind(renderer, [&presences, &colours]),
            last_picture: None,
            presences,
            colours,
        }
    }

    /// One [`roadlens_scene::Presence`] for each feature; those past the end are shown.
    pub fn set_presences(&mut self, renderer: &Renderer, presences: &[u8]) {
        self.presence_count = presences.len() as u32;
        self.presences = Table::of_bytes(renderer, presences);
        self.bindings = bind(renderer, [&self.presences, &self.colours]);
    }

    /// What [`roadlens_scene::LaneColours::to_words`] gives, or none for the lanes' own materials.
    pub fn set_lane_colours(&mut self, renderer: &Renderer, words: &[u32]) {
        self.coloured_lanes = words.get(1).map_or(0, |first| first.saturating_sub(2));
        self.colours = Table::of_words(renderer, words);
        self.bindings = bind(renderer, [&self.presences, &self.colours]);
    }

    /// The user's, and those that follow from them.
    pub(crate) fn shown_layers(&self) -> Layers {
        if self.is_sensed {
            return Layers::USUAL.with(Layer::Grid, false).with(Layer::Always, true).with(Layer::Earthworks, true);
        }
        (self.layers.with(Layer::Always, true))
            .with(Layer::Earthworks, self.layers.has(Layer::Lanes))
            .with(Layer::JunctionLanes, self.needs_lanes() && self.layers.has(Layer::Junctions))
    }

    fn needs_lanes(&self) -> bool {
        self.coloured_lanes > 0 || self.presence_count > 0
    }

    pub(crate) fn demand(&self, camera: &Camera, pixel_rows: u32) -> Demand {
        let guides = self.layers.guides().with(Layer::JunctionLanes, self.needs_lanes());
        Demand { camera: *camera, guides, error: self.pixels_of_error / f64::from(pixel_rows) }
    }

    /// Has the next picture drawn even if nothing has changed.
    pub fn forget_picture(&mut self) {
        self.last_picture = None;
    }

    /// Tints a feature, and draws a tile over it.
    pub fn highlight(&mut self, kind: Highlight, lit: Option<(FeatureId, GpuTile)>) {
        self.highlights[kind as usize] = lit;
    }

    /// The region that a view most needs meshed, and how. Without rows, it has those of the latest frame.
    pub fn most_wanted(&self, camera: &Camera, pixel_rows: Option<u32>) -> Option<(usize, TileSpec)> {
        self.tiles.choose(&self.demand(camera, pixel_rows.unwrap_or(self.pixel_rows))).lacking.first().copied()
    }

    /// Points that enclose the route.
    pub fn route_extent(&self) -> Option<[DVec3; 8]> {
        self.route.as_ref().map(|tile| tile.bounds.corners())
    }

    /// Points that enclose a highlighted feature.
    pub fn highlight_extent(&self, kind: Highlight) -> Option<[DVec3; 8]> {
        self.highlights[kind as usize].as_ref().map(|(_, tile)| tile.bounds.corners())
    }
}
