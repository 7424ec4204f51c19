use std::{cell::Cell, cmp::Reverse};

use glam::DVec3;
use roadlens_scene::{Camera, Detail, Layers, Recipe};

use crate::GpuTile;

/// For refinements. Past it, those that have gone longest without being drawn are dropped.
const BUDGET_BYTES: u64 = 256 << 20;

struct Refinement {
    tile: GpuTile,
    last_frame: Cell<u64>,
}

/// One part of the map: its first tile, which is always kept, and those that are finer or have guides.
struct Part {
    first: GpuTile,
    refinements: Vec<Refinement>,
}

impl Part {
    /// The coarsest that will do, or else the finest that there is. Nothing stands for the first tile.
    fn choose(&self, wanted: Recipe) -> Option<&Refinement> {
        let shortfall = |each: &&Refinement| {
            let Recipe { detail, guides } = each.tile.recipe;
            (detail.max(wanted.detail), !guides.has_all(wanted.guides), Reverse(detail), guides.0.count_ones())
        };
        self.refinements.iter().min_by_key(shortfall).filter(|_| !self.first.recipe.satisfies(wanted))
    }

    fn has(&self, wanted: Recipe) -> bool {
        self.choose(wanted).map_or(&self.first, |each| &each.tile).recipe.satisfies(wanted)
    }
}

/// The map's tiles, each as views have asked for it.
pub struct MapTiles {
    /// How far a tile may be from the true surface on the screen.
    pub pixels_of_error: f64,
    parts: Vec<Part>,
    /// Counts the frames drawn.
    frame: u64,
    pixel_rows: u32,
}

impl Default for MapTiles {
    fn default() -> Self {
        Self { pixels_of_error: Detail::USUAL_PIXELS, parts: Vec::new(), frame: 0, pixel_rows: 0 }
    }
}

impl MapTiles {
    pub fn push(&mut self, first: GpuTile) {
        self.parts.push(Part { first, refinements: Vec::new() });
    }

    pub fn refine(&mut self, index: usize, tile: GpuTile) {
        self.parts[index].refinements.push(Refinement { tile, last_frame: self.frame.into() });
        self.keep_to_budget();
    }

    fn keep_to_budget(&mut self) {
        let refinements = self.parts.iter().flat_map(|part| &part.refinements);
        let mut uses: Vec<_> = refinements.map(|each| (each.last_frame.get(), each.tile.bytes())).collect();
        uses.sort_unstable();
        let mut bytes = 0;
        let Some((stale, _)) = uses.into_iter().rfind(|(_, size)| {
            bytes += size;
            bytes > BUDGET_BYTES
        }) else {
            return;
        };
        // What is on the screen stays, or it would be asked for again at once.
        let oldest_kept = (stale + 1).min(self.frame);
        for part in &mut self.parts {
            part.refinements.retain(|each| each.last_frame.get() >= oldest_kept);
        }
    }

    /// Points that enclose the map.
    pub fn extent(&self) -> Vec<DVec3> {
        let tiles = self.parts.iter().map(|part| &part.first).filter(|tile| !tile.is_backdrop);
        tiles.flat_map(|tile| tile.bounds.corners()).collect()
    }

    /// The parts that may be seen, or whose shadows may, with what each needs.
    fn in_view(&self, camera: &Camera, guides: Layers) -> impl Iterator<Item = (usize, &Part, Recipe)> {
        self.parts.iter().enumerate().filter_map(move |(index, part)| {
            let bounds = part.first.bounds.grown(part.first.recipe.detail.tolerance());
            let detail = Detail::needed(camera, bounds, self.pixels_of_error / f64::from(self.pixel_rows));
            let guides = if part.first.is_backdrop { Layers::NONE } else { guides };
            camera.sees(bounds.grown(bounds.max.z - bounds.min.z)).then_some((index, part, Recipe { detail, guides }))
        })
    }

    pub(crate) fn start_frame(&mut self, pixel_rows: u32) {
        (self.frame, self.pixel_rows) = (self.frame + 1, pixel_rows);
    }

    pub(crate) fn to_draw(&self, camera: &Camera, guides: Layers) -> impl Iterator<Item = &GpuTile> {
        self.in_view(camera, guides).map(|(_, part, wanted)| {
            let chosen = part.choose(wanted).inspect(|refinement| refinement.last_frame.set(self.frame));
            chosen.map_or(&part.first, |refinement| &refinement.tile)
        })
    }

    /// Of the tiles in view that will not do, the nearest to the camera's target, and what it needs.
    pub(crate) fn most_wanted(&self, camera: &Camera, guides: Layers) -> Option<(usize, Recipe)> {
        let distance = |part: &Part| part.first.bounds.distance_to(camera.target);
        let lacking = self.in_view(camera, guides).filter(|(_, part, wanted)| !part.has(*wanted));
        let nearest = lacking.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        nearest.map(|(index, _, wanted)| (index, wanted))
    }
}
