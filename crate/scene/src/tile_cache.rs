//! Chooses the tiles that a view shows and those that it lacks, so that a frame's cost depends on the screen's size.

use std::{cell::Cell, cmp::Reverse, collections::BinaryHeap, sync::Arc};

use glam::DVec3;

use crate::{Bounds, Camera, Detail, Layers, TileRegion, TileSpec};

/// One map may take this many draw calls. The rest of a frame's 300 is for the backdrop and other drawables.
const MAX_DRAW_CALLS: usize = 270;
/// The budget covers all but the first tiles. Past it, the least recently used tiles are dropped.
const BUDGET_BYTES: u64 = 256 << 20;
/// Bounds need a margin, because they come from coarse rows and leave out paint and kerbs.
const BOUNDS_MARGIN: f64 = 2.0;

/// A tile in main memory or on the GPU.
pub trait CachedTile {
    fn spec(&self) -> TileSpec;
    fn draw_calls(&self) -> usize;
    fn bytes(&self) -> u64;
}

struct Entry<T> {
    /// The versions of an edited map share their tiles.
    tile: Arc<T>,
    /// The first tiles are never dropped, so that every view has something to show.
    is_first: bool,
    last_frame: Cell<u64>,
}

/// The view for which tiles are chosen.
#[derive(Clone, Copy)]
pub struct TileQuery {
    pub camera: Camera,
    pub guides: Layers,
    /// How far a tile may be from the true surface, as a fraction of the picture's height.
    pub error: f64,
}

pub struct TileSelection<'a, T> {
    pub shown: Vec<&'a T>,
    /// The indices of the regions that need a tile, the most urgent first.
    pub lacking: Vec<(usize, TileSpec)>,
}

/// A map's regions, each with the tiles that views have asked for.
pub struct TileCache<T> {
    regions: Vec<TileRegion>,
    tiles: Vec<Vec<Entry<T>>>,
    /// The number of regions that have their first tile.
    roots: usize,
    frame: u64,
}

impl<T: CachedTile> TileCache<T> {
    pub fn new(regions: Vec<TileRegion>) -> Self {
        Self { tiles: regions.iter().map(|_| Vec::new()).collect(), regions, roots: 0, frame: 0 }
    }

    /// Adds the first tile of the next root region.
    pub fn push_first(&mut self, tile: T) {
        self.tiles[self.roots].push(Entry { tile: tile.into(), is_first: true, last_frame: 0.into() });
        self.count_roots();
    }

    /// Takes over the tiles of an earlier version of the map, for each region down to a detail. A root region that gets
    /// its first tile in this way is passed over by [`Self::push_first`].
    pub fn keep(&mut self, earlier: &Self, finest: impl IntoIterator<Item = Option<Detail>>) {
        for ((entries, earlier), finest) in self.tiles.iter_mut().zip(&earlier.tiles).zip(finest) {
            let kept = earlier.iter().filter(|entry| finest.is_some_and(|finest| finest <= entry.tile.spec().detail));
            entries.extend(kept.map(|it| Entry { tile: it.tile.clone(), last_frame: it.last_frame.clone(), ..*it }));
        }
        self.frame = earlier.frame;
        self.count_roots();
    }

    fn count_roots(&mut self) {
        let has_first = |entries: &&Vec<Entry<T>>| entries.iter().any(|entry| entry.is_first);
        self.roots += self.tiles[self.roots..].iter().take_while(has_first).count();
    }

    /// Adds a root region that has only this tile. There must be no regions but such roots.
    pub fn push_root(&mut self, bounds: Bounds, tile: T) {
        self.regions.push(TileRegion { bounds, finest: Detail::FINEST, parts: 0..0, is_backdrop: false });
        self.tiles.push(Vec::new());
        self.push_first(tile);
    }

    pub fn add(&mut self, region: usize, tile: T) {
        self.tiles[region].push(Entry { tile: tile.into(), is_first: false, last_frame: self.frame.into() });
        self.keep_to_budget();
    }

    fn keep_to_budget(&mut self) {
        let later = self.tiles.iter().flatten().filter(|entry| !entry.is_first);
        let mut uses: Vec<_> = later.map(|entry| (entry.last_frame.get(), entry.tile.bytes())).collect();
        uses.sort_unstable();
        let mut bytes = 0;
        let is_over = |(_, size): &(u64, u64)| {
            bytes += size;
            bytes > BUDGET_BYTES
        };
        let Some((stale, _)) = uses.into_iter().rfind(is_over) else { return };
        // Tiles in use are kept, or they would be requested again at once.
        let oldest_kept = (stale + 1).min(self.frame);
        for entries in &mut self.tiles {
            entries.retain(|entry| entry.is_first || entry.last_frame.get() >= oldest_kept);
        }
    }

    /// Returns points that enclose the map.
    pub fn extent(&self) -> Vec<DVec3> {
        let smallest = self.regions.iter().filter(|region| region.parts.is_empty() && !region.is_backdrop);
        smallest.flat_map(|region| region.bounds.corners()).collect()
    }

    pub fn start_frame(&mut self) {
        self.frame += 1;
    }

    /// Returns whether a region is in view, counting the slopes and shadows that reach out from it.
    fn is_seen(&self, region: usize, camera: &Camera) -> bool {
        let bounds = self.regions[region].bounds;
        camera.sees(bounds.grown(BOUNDS_MARGIN + 2.0 * (bounds.max.z - bounds.min.z)))
    }

    fn needed(&self, region: usize, demand: &TileQuery) -> Detail {
        Detail::needed(&demand.camera, self.regions[region].bounds, demand.error)
    }

    fn wanted(&self, region: usize, demand: &TileQuery) -> TileSpec {
        let TileRegion { finest, is_backdrop, .. } = self.regions[region];
        TileSpec {
            detail: self.needed(region, demand).max(finest),
            guides: if is_backdrop { Layers::NONE } else { demand.guides },
        }
    }

    /// Returns the coarsest tile that is fine enough, or else the finest one, and marks it as used.
    fn best(&self, region: usize, demand: &TileQuery, max_calls: usize) -> Option<&T> {
        let wanted = self.wanted(region, demand);
        let shortfall = |entry: &&Entry<T>| {
            let TileSpec { detail, guides } = entry.tile.spec();
            let excess = entry.tile.draw_calls().saturating_sub(max_calls);
            (excess, detail.max(wanted.detail), !guides.has_all(wanted.guides), Reverse(detail), guides.0.count_ones())
        };
        let best = self.tiles[region].iter().min_by_key(shortfall)?;
        best.last_frame.set(self.frame);
        Some(&*best.tile)
    }

    /// Returns the draw calls of a region's cheapest tile. A missing tile counts as one call.
    fn min_calls(&self, region: usize) -> usize {
        self.tiles[region].iter().map(|entry| entry.tile.draw_calls()).min().unwrap_or(1)
    }

    /// Divides regions, starting with those that look coarsest, while there are draw calls to spare.
    pub fn choose(&self, demand: &TileQuery) -> TileSelection<'_, T> {
        let camera = &demand.camera;
        let urgency = |region: usize| {
            let TileRegion { bounds, finest, .. } = self.regions[region];
            let coarseness = finest.max(Detail::FAR).tolerance() / camera.height_seen_at(bounds).max(1.0);
            // Positive numbers have the order of their bits.
            (coarseness.to_bits(), Reverse(bounds.distance_to(camera.target).to_bits()), region)
        };
        let mut open: BinaryHeap<_> = (0..self.roots).filter(|root| self.is_seen(*root, camera)).map(urgency).collect();
        let mut calls: usize = open.iter().map(|(.., region)| self.min_calls(*region)).sum();
        let mut choice = TileSelection { shown: Vec::new(), lacking: Vec::new() };
        while let Some((.., region)) = open.pop() {
            calls -= self.min_calls(region);
            let room = MAX_DRAW_CALLS.saturating_sub(calls);
            let TileRegion { parts, finest, .. } = &self.regions[region];
            let tile = self.best(region, demand, room);
            let seen = || parts.clone().filter(|part| self.is_seen(*part, camera));
            let lacked = choice.lacking.len();
            if !parts.is_empty() && self.needed(region, demand) < *finest {
                // Parts out of sight are fetched too, or a turn of the camera would bring the whole region back.
                let missing = parts.clone().filter(|part| self.best(*part, demand, room).is_none());
                let missing: Vec<_> = missing.map(|part| (part, self.first_wanted(part, demand))).collect();
                let cost: usize = seen().map(|part| self.min_calls(part)).sum();
                if cost <= room && missing.is_empty() {
                    calls += cost;
                    open.extend(seen().map(urgency));
                    continue;
                }
                choice.lacking.extend(missing.into_iter().filter(|_| cost <= room));
            }
            let wanted = self.wanted(region, demand);
            let kept = self.tiles[region].iter().find(|entry| entry.tile.spec().satisfies(wanted));
            kept.inspect(|entry| entry.last_frame.set(self.frame));
            if kept.is_none() && choice.lacking.len() == lacked {
                choice.lacking.push((region, wanted));
            }
            calls += tile.map_or(0, T::draw_calls);
            choice.shown.extend(tile);
        }
        choice
    }

    fn first_wanted(&self, region: usize, demand: &TileQuery) -> TileSpec {
        let wanted = self.wanted(region, demand);
        let detail = if self.is_seen(region, &demand.camera) { wanted.detail } else { wanted.detail.max(Detail::FAR) };
        TileSpec { detail, ..wanted }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two of these tiles fit the budget.
    struct LargeTile;

    impl CachedTile for LargeTile {
        fn spec(&self) -> TileSpec {
            Detail::FINEST.into()
        }

        fn draw_calls(&self) -> usize {
            1
        }

        fn bytes(&self) -> u64 {
            BUDGET_BYTES / 2
        }
    }

    /// Returns how many tiles each of four regions has, after one is added to each.
    fn kept(is_each_in_a_new_frame: bool) -> Vec<usize> {
        let bounds = Bounds { min: DVec3::ZERO, max: DVec3::ONE };
        let mut tile_cache =
            TileCache::new(vec![TileRegion { bounds, finest: Detail::FINEST, parts: 0..0, is_backdrop: false }; 4]);
        tile_cache.push_first(LargeTile);
        for region in 0..4 {
            if is_each_in_a_new_frame {
                tile_cache.start_frame();
            }
            tile_cache.add(region, LargeTile);
        }
        tile_cache.tiles.iter().map(Vec::len).collect()
    }

    #[test]
    fn past_the_budget_the_least_recently_used_tiles_go_but_never_the_first() {
        assert_eq!(kept(true), [1, 0, 1, 1]);
    }

    #[test]
    fn what_the_latest_frame_needs_stays_whatever_it_takes() {
        assert_eq!(kept(false), [2, 1, 1, 1]);
    }
}
