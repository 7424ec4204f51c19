use std::cell::Cell;

use glam::DVec3;
use roadlens_scene::{Camera, Detail};

use crate::GpuTile;

/// For refinements. Past it, those that have gone longest without being drawn are dropped.
const BUDGET_BYTES: u64 = 256 << 20;

struct Refinement {
    tile: GpuTile,
    last_frame: Cell<u64>,
}

/// One part of the map: its first tile, which is always kept, and finer ones, coarsest first.
struct Part {
    first: GpuTile,
    refinements: Vec<Refinement>,
}

impl Part {
    /// The coarsest that will do, or else the finest that there is. Nothing stands for the first tile.
    fn choose(&self, needed: Detail) -> Option<&Refinement> {
        let fine_enough = self.refinements.iter().find(|refinement| refinement.tile.detail <= needed);
        fine_enough.or(self.refinements.last()).filter(|_| self.first.detail > needed)
    }
}

/// The map's tiles, each at the details that views have asked for.
#[derive(Default)]
pub struct MapTiles {
    parts: Vec<Part>,
    /// Counts the frames drawn.
    frame: u64,
    pixel_rows: u32,
}

impl MapTiles {
    pub fn push(&mut self, first: GpuTile) {
        self.parts.push(Part { first, refinements: Vec::new() });
    }

    pub fn refine(&mut self, index: usize, tile: GpuTile) {
        let refinements = &mut self.parts[index].refinements;
        let place = refinements.partition_point(|other| other.tile.detail > tile.detail);
        refinements.insert(place, Refinement { tile, last_frame: self.frame.into() });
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
        self.parts.iter().flat_map(|part| part.first.bounds.corners()).collect()
    }

    /// The parts that may be seen, or whose shadows may, with the detail that each needs.
    fn in_view(&self, camera: &Camera, ground: f64) -> impl Iterator<Item = (usize, &Part, Detail)> {
        self.parts.iter().enumerate().filter_map(move |(index, part)| {
            let bounds = part.first.bounds.grown(part.first.detail.tolerance());
            let is_seen = camera.sees(bounds.grown((bounds.max.z - ground).max(0.0)));
            is_seen.then(|| (index, part, Detail::needed(camera, bounds, self.pixel_rows)))
        })
    }

    pub(crate) fn start_frame(&mut self, pixel_rows: u32) {
        (self.frame, self.pixel_rows) = (self.frame + 1, pixel_rows);
    }

    pub(crate) fn to_draw(&self, camera: &Camera, ground: f64) -> impl Iterator<Item = &GpuTile> {
        self.in_view(camera, ground).map(|(_, part, needed)| {
            let chosen = part.choose(needed).inspect(|refinement| refinement.last_frame.set(self.frame));
            chosen.map_or(&part.first, |refinement| &refinement.tile)
        })
    }

    /// Of the tiles in view that are too coarse, the nearest to the camera's target, and the detail that it needs.
    pub(crate) fn most_wanted(&self, camera: &Camera, ground: f64) -> Option<(usize, Detail)> {
        let finest = |part: &Part| part.refinements.last().map_or(&part.first, |each| &each.tile).detail;
        let distance = |part: &Part| part.first.bounds.distance_to(camera.target);
        let too_coarse = self.in_view(camera, ground).filter(|(_, part, needed)| finest(part) > *needed);
        let nearest = too_coarse.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        nearest.map(|(index, _, needed)| (index, needed))
    }
}
