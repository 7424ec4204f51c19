//! Divides a map into tiles, and meshes each at the detail that is asked for.

use std::collections::{BTreeMap, HashMap};

use glam::DVec3;
use roadlens_geometry::Tolerance;
use roadlens_network::Network;
use roadlens_scene::{Bounds, Detail, FeatureId, Material, Tile};

use crate::{
    Chunk, FINEST, Owner, Plan,
    mesher::Job,
    patch::material,
    tiles::{add_patch, add_stripe, empty_tile, lane_feature, put_shadow_casters_first},
};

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
    features: Features,
}

/// Numbers the features, alike at every detail.
struct Features {
    materials: Vec<Material>,
    numbers: HashMap<(Owner, Material), FeatureId>,
}

impl Features {
    fn new(network: &Network) -> Self {
        let lanes = network.lanes.iter().map(|lane| material(lane.kind));
        Self { materials: Material::ALL.iter().copied().chain(lanes).collect(), numbers: HashMap::new() }
    }

    fn register(&mut self, chunk: &Chunk) {
        let patches = chunk.patches.iter().map(|patch| (patch.owner, patch.material));
        for (owner, material) in patches.chain(chunk.stripes.iter().map(|stripe| (stripe.owner, stripe.material))) {
            if !matches!(owner, Owner::Lane(_) | Owner::Scenery | Owner::Terrain) {
                self.numbers.entry((owner, material)).or_insert_with(|| {
                    self.materials.push(material);
                    FeatureId(self.materials.len() as u32 - 1)
                });
            }
        }
    }

    fn pack(&self, chunk: &Chunk, tile: &mut Tile) {
        let number = |owner, material| match owner {
            Owner::Lane(lane) => lane_feature(lane),
            _ => self.numbers.get(&(owner, material)).copied().unwrap_or(FeatureId::plain(material)),
        };
        for patch in &chunk.patches {
            add_patch(tile, patch, number(patch.owner, patch.material));
        }
        for stripe in &chunk.stripes {
            add_stripe(tile, &stripe.knots, stripe.dashes, number(stripe.owner, stripe.material));
        }
    }
}

fn mesh(tile_detail: Detail, job: &Job, plan: &Plan, network: &Network) -> (Chunk, Detail) {
    let detail = if job.has_fixed_points(network) { Detail::FINEST } else { tile_detail };
    let coarse = Tolerance { distance: detail.tolerance(), heading: COARSE_HEADING };
    (plan.chunk(network, job, if detail == Detail::FINEST { FINEST } else { coarse }), detail)
}

fn middle(chunk: &Chunk) -> Option<DVec3> {
    let surfaces = chunk.patches.iter().flat_map(|patch| &patch.points).copied();
    Bounds::around(surfaces.chain(chunk.stripes.iter().map(|stripe| stripe.knots[0].centre))).map(Bounds::centre)
}

impl Tiling {
    /// With every tile, at a detail that suits a view of the whole map. `progress` is told the share that is done.
    pub fn new(network: &Network, progress: &dyn Fn(f64)) -> (Self, Vec<Tile>) {
        let diagonal = Bounds::around(network.landmarks()).map_or(0.0, |bounds| bounds.min.distance(bounds.max));
        let overview = Detail::for_pixel(diagonal / OVERVIEW_PIXELS);
        let (plan, mut features, mut cells) = (Plan::new(network), Features::new(network), BTreeMap::new());
        for (index, job) in plan.jobs.iter().enumerate() {
            progress(index as f64 / plan.jobs.len() as f64);
            let (chunk, detail) = mesh(overview, job, &plan, network);
            let Some(middle) = middle(&chunk) else { continue };
            let cell = (middle.truncate() / TILE_SIZE).floor().to_array().map(|cell| cell as i64);
            // The land is large, and is kept apart so that it is never meshed again.
            let key = Some(cell).filter(|_| !matches!(job, Job::Terrain));
            let (tile, jobs) = cells.entry(key).or_insert_with(|| (empty_tile(middle), Vec::new()));
            features.register(&chunk);
            features.pack(&chunk, tile);
            tile.detail = tile.detail.max(detail);
            jobs.push(index);
        }
        let (mut first, jobs): (Vec<_>, Vec<_>) = cells.into_values().unzip();
        first.iter_mut().for_each(|tile| put_shadow_casters_first(tile, plan.ground));
        let tiles = first.iter().map(|tile| tile.origin).zip(jobs).collect();
        (Self { plan, tiles, features }, first)
    }

    /// `index` goes by the tiles of [`Self::new`].
    pub fn tile(&self, network: &Network, index: usize, detail: Detail) -> Option<Tile> {
        let (origin, jobs) = self.tiles.get(index)?;
        let mut tile = Tile { detail, ..empty_tile(*origin) };
        for job in jobs {
            self.features.pack(&mesh(detail, &self.plan.jobs[*job], &self.plan, network).0, &mut tile);
        }
        put_shadow_casters_first(&mut tile, self.plan.ground);
        Some(tile)
    }

    /// For each feature.
    pub fn materials(&self) -> &[Material] {
        &self.features.materials
    }

    pub fn ground(&self) -> f64 {
        self.plan.ground
    }
}
