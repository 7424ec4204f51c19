use glam::DVec3;
use roadlens_scene::{Camera, Detail, TileSpec};

use crate::{group::Group, keyed_list::KeyedList};

/// Everything that one view shows. The caller chooses the type of the keys.
pub struct Scene<K> {
    pub groups: KeyedList<K, Group<K>>,
    /// The height of the endless ground plane, which is drawn behind everything else.
    pub ground: f64,
    pub shows_grid: bool,
    /// A tile may be this many device pixels from the true surface.
    pub max_error_pixels: f64,
}

/// A tile that should be meshed and added to a group's tile cache.
pub struct TileRequest<'a, K> {
    pub group: &'a K,
    pub region: usize,
    pub spec: TileSpec,
}

impl<K: Ord> Scene<K> {
    pub fn new(ground: f64) -> Self {
        Self { groups: KeyedList::default(), ground, shows_grid: true, max_error_pixels: Detail::USUAL_PIXELS }
    }

    /// Starts a new frame in the tile caches, which may then drop the tiles that only earlier frames used.
    pub fn start_frame(&mut self) {
        self.groups.values_mut().for_each(|group| group.tiles.start_frame());
    }

    /// Returns the allowed error as a fraction of the height of a picture.
    pub(crate) fn max_error(&self, pixel_rows: u32) -> f64 {
        self.max_error_pixels / f64::from(pixel_rows)
    }

    /// Returns the tiles that a picture lacks, group by group, the most urgent first.
    pub fn wanted_tiles(&self, camera: &Camera, pixel_rows: u32) -> Vec<TileRequest<'_, K>> {
        let wanted = self.groups.iter().flat_map(|(key, group)| {
            let lacking = group.tiles.choose(&group.demand(camera, self.max_error(pixel_rows))).lacking;
            lacking.into_iter().map(move |(region, spec)| TileRequest { group: key, region, spec })
        });
        wanted.collect()
    }

    /// Returns points that enclose all the maps.
    pub fn extent(&self) -> Vec<DVec3> {
        self.groups.values().flat_map(|group| group.tiles.extent()).collect()
    }
}
