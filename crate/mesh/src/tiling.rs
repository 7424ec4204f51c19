//! Divides a map into tiles, and meshes each as it is asked for.

use std::collections::BTreeMap;

use glam::DVec3;
use roadlens_geometry::Tolerance;
use roadlens_network::Network;
use roadlens_scene::{Bounds, Detail, Layers, Recipe, Tile};

use crate::{Chunk, FINEST, Plan, mesher::Job, packer::Packer};

/// In metres. An f32 resolves 0.03 mm at this distance from a tile's origin.
const TILE_SIZE: f64 = 256.0;
/// The first tiles suit a picture with so many pixels along the map's diagonal.
const OVERVIEW_PIXELS: f64 = 1600.0;
/// From afar only distances show, so headings are held just enough to keep small bends round.
const COARSE_HEADING: f64 = 0.2;

/// What is needed to mesh any tile of a map again.
pub struct Tiling {
    plan: Plan,
    /// Each tile's origin, and its jobs in the plan.
    tiles: Vec<(DVec3, Vec<usize>)>,
}

fn tolerance(detail: Detail) -> Tolerance {
    if detail == Detail::FINEST { FINEST } else { Tolerance { distance: detail.tolerance(), heading: COARSE_HEADING } }
}

fn detail_of(job: &Job, network: &Network, wanted: Detail) -> Detail {
    if job.has_fixed_points(network) { Detail::FINEST } else { wanted }
}

fn outlines<'a>(job: &Job, network: &'a Network) -> impl Iterator<Item = DVec3> + use<'a> {
    let outlines = if let Job::Junction(id, _) = job { &network[*id].outlines[..] } else { &[] };
    outlines.iter().flatten().copied()
}

fn middle(chunk: &Chunk, outlines: impl Iterator<Item = DVec3>) -> Option<DVec3> {
    let surfaces = chunk.patches.iter().flat_map(|patch| &patch.points).copied();
    let stripes = chunk.stripes.iter().map(|stripe| stripe.knots[0].centre);
    let props = chunk.props.iter().map(|(_, prop)| prop.position);
    Bounds::around(surfaces.chain(stripes).chain(props).chain(outlines)).map(Bounds::centre)
}

impl Tiling {
    /// With every tile, at a detail that suits a view of the whole map. `progress` is told the share that is done.
    pub fn new(network: &Network, progress: &dyn Fn(f64)) -> (Self, Vec<Tile>) {
        let diagonal = Bounds::around(network.landmarks()).map_or(0.0, |bounds| bounds.min.distance(bounds.max));
        let overview = Detail::for_pixel(diagonal / OVERVIEW_PIXELS);
        let (plan, mut cells) = (Plan::with_earthworks(network), BTreeMap::new());
        for (index, job) in plan.jobs.iter().enumerate() {
            progress(index as f64 / plan.jobs.len() as f64);
            let detail = detail_of(job, network, overview);
            let chunk = plan.chunk(network, job, tolerance(detail), Layers::NONE);
            let Some(middle) = middle(&chunk, outlines(job, network)) else { continue };
            let cell = (middle.truncate() / TILE_SIZE).floor().to_array().map(|cell| cell as i64);
            // The land is large, and is kept apart so that it is never meshed again.
            let key = Some(cell).filter(|_| !matches!(job, Job::Land));
            let (packer, jobs) = cells.entry(key).or_insert_with(|| (Packer::new(middle, detail.into()), Vec::new()));
            packer.take_in(outlines(job, network));
            packer.add_chunk(network, chunk, detail.tolerance());
            packer.tile.recipe.detail = packer.tile.recipe.detail.max(detail);
            packer.tile.is_backdrop = key.is_none() && network.terrain.is_none();
            jobs.push(index);
        }
        let (first, jobs): (Vec<_>, Vec<_>) = cells.into_values().map(|(packer, jobs)| (packer.finish(), jobs)).unzip();
        let tiles = first.iter().map(|tile| tile.origin).zip(jobs).collect();
        (Self { plan, tiles }, first)
    }

    /// `index` goes by the tiles of [`Self::new`].
    pub fn tile(&self, network: &Network, index: usize, recipe: Recipe) -> Option<Tile> {
        let (origin, jobs) = self.tiles.get(index)?;
        let mut packer = Packer::new(*origin, recipe);
        for job in jobs.iter().map(|job| &self.plan.jobs[*job]) {
            let detail = detail_of(job, network, recipe.detail);
            packer.add_chunk(
                network,
                self.plan.chunk(network, job, tolerance(detail), recipe.guides),
                detail.tolerance(),
            );
        }
        Some(packer.finish())
    }

    pub fn ground(&self) -> f64 {
        self.plan.ground
    }
}
