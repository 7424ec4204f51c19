//! Meshes each region of a map as it is asked for.

mod revision;

use std::sync::Arc;

use glam::{DVec2, DVec3};
use roadlens_network::{Network, SampledSurface, SectionId};
use roadlens_scene::{Bounds, Camera, CameraController, Detail, Tile, TileRegion, TileSpec};
use roadlens_source::parallel;
use serde::{Deserialize, Serialize};

use crate::{
    Chunk, FINEST, MeshPatch, Plan, earthworks::Earthworks, lod::sampling, mesher::Mesher, packer::Packer, plan::Job,
    regions::Regions, seams::sealed_surface,
};

/// The first tiles suit a view of the whole map with this many pixels. A larger picture asks for finer ones after them.
const OVERVIEW_PIXELS: DVec2 = DVec2::new(1366.0, 768.0);
const SECTIONS_PER_JOB: usize = 256;
/// This is the fraction of the work on the first tiles that is sampling.
const SAMPLING: f64 = 0.5;

/// The data from which any tile of a map can be meshed.
#[derive(Serialize, Deserialize)]
pub struct Tiling {
    plan: Plan,
    regions: Regions,
    /// These are the opening view, and the detail that the nearest of the map needs in it.
    #[serde(skip)]
    camera: Camera,
    overview: Detail,
    /// This holds every section's coarse surface, until the first tiles have been made.
    #[serde(skip)]
    surfaces: Vec<SampledSurface>,
}

fn opening_camera(bounds: Bounds) -> Camera {
    let mut controller = CameraController::default();
    controller.resize(OVERVIEW_PIXELS);
    controller.open(bounds.corners().into(), false);
    controller.camera
}

fn needed(camera: &Camera, bounds: Bounds) -> Detail {
    Detail::needed(camera, bounds, Detail::USUAL_PIXELS / OVERVIEW_PIXELS.y)
}

/// Returns one tile for each section, with only its lanes at the finest detail. Other libraries call this work meshing.
pub fn lane_tiles(network: &Network) -> impl Iterator<Item = Tile> {
    network.section_ids().filter(|id| !network[*id].lanes.is_empty()).map(|id| {
        let surface = sealed_surface(network, id, FINEST);
        let mut packer = Packer::new(surface.rows[0].points[0], Detail::FINEST.into());
        let lanes =
            (0..).zip(&network[id].lanes).map(|(slot, lane)| MeshPatch::lane(*lane, &network[*lane], &surface, slot));
        packer.add_chunk(network, Chunk { patches: lanes.collect(), ..Chunk::default() });
        packer.finish()
    })
}

impl Tiling {
    /// `progress` is told the fraction that is done, here and in [`Self::first_tiles`] together.
    pub fn new(network: &Network, progress: &dyn Fn(f64)) -> Self {
        let landmarks: Vec<_> = network.landmarks().collect();
        let extent = Bounds::around(landmarks.iter().copied()).unwrap_or(Bounds { min: DVec3::ZERO, max: DVec3::ZERO });
        let (camera, mut plan) = (opening_camera(extent), Plan::with_landmarks(network, landmarks.into_iter()));
        let overview = needed(&camera, extent);
        let (ids, tolerance): (Vec<_>, _) = (network.section_ids().collect(), sampling(overview.max(Detail::FAR)));
        let sample = |ids: &&[SectionId]| Vec::from_iter(ids.iter().map(|id| network[*id].surface(tolerance)));
        let mut surfaces = Vec::with_capacity(ids.len());
        for more in parallel::in_batches(&Vec::from_iter(ids.chunks(SECTIONS_PER_JOB)), sample) {
            surfaces.extend(more);
            progress(SAMPLING * surfaces.len() as f64 / ids.len() as f64);
        }
        plan.earthworks = Earthworks::new(network, &surfaces, plan.ground).map(Arc::new);
        let squares = plan.earthworks.as_deref().map_or(Vec::new(), Earthworks::hill_squares);
        let (mut jobs, mut lands) = (Vec::new(), Vec::new());
        for (index, job) in plan.jobs.iter().enumerate() {
            let rows = job.sections().iter().flat_map(|id| &surfaces[id.index()].rows);
            let lanes = rows.flat_map(|row| &row.points).copied();
            let bounds = match job {
                Job::Junction(id, _) => Bounds::around(lanes.chain(network[*id].outlines.iter().flatten().copied())),
                Job::Object(id) => Bounds::around(network[*id].hull().filter(|_| network[*id].is_seen())),
                Job::Terrain => {
                    let land = Bounds::around(network.terrain.iter().flat_map(|field| field.nodes()));
                    lands.extend(land.map(|bounds| ((index, bounds), false)));
                    continue;
                }
                _ => Bounds::around(lanes),
            };
            // Slopes and piers reach down to the ground.
            let grounded = |bounds: Bounds| Bounds { min: bounds.min.with_z(bounds.min.z.min(plan.ground)), ..bounds };
            jobs.extend(bounds.map(|bounds| (index, grounded(bounds))));
        }
        for (square, bounds) in squares {
            lands.push(((plan.jobs.len(), bounds), true));
            plan.jobs.push(Job::Hills(square));
        }
        Self { plan, regions: Regions::new(jobs, lands, overview), camera, overview, surfaces }
    }

    pub fn regions(&self) -> &[TileRegion] {
        &self.regions.regions
    }

    /// This many of the regions have no parent, and come first.
    pub fn root_count(&self) -> usize {
        self.regions.roots
    }

    pub fn ground(&self) -> f64 {
        self.plan.ground
    }

    fn first_detail(&self, root: usize) -> Detail {
        needed(&self.camera, self.regions()[root].bounds).max(self.overview)
    }

    /// Calls `take` with the tile of each root region, at a detail that suits a view of the whole map.
    pub fn first_tiles(&mut self, network: &Network, progress: &dyn Fn(f64), take: impl FnMut(Tile)) {
        self.lacking_first_tiles(network, &[], progress, take);
    }

    /// Does the same, but for the tiles that are `kept` from before [`Self::revised`].
    pub fn lacking_first_tiles(
        &mut self,
        network: &Network,
        kept: &[Option<Detail>],
        progress: &dyn Fn(f64),
        mut take: impl FnMut(Tile),
    ) {
        let surfaces = std::mem::take(&mut self.surfaces);
        let surfaces = if self.overview < Detail::FAR { &[] } else { &surfaces[..] };
        let is_kept =
            |root: usize| kept.get(root).copied().flatten().is_some_and(|kept| kept <= self.first_detail(root));
        let (roots, mut done): (Vec<_>, _) = ((0..self.regions.roots).filter(|root| !is_kept(*root)).collect(), 0.0);
        let mesh = |&root: &usize| self.mesh(network, root, self.first_detail(root).into(), surfaces);
        for (root, tile) in roots.iter().zip(parallel::in_batches(&roots, mesh)) {
            take(tile);
            done += self.regions.jobs(*root).len() as f64 / self.plan.jobs.len() as f64;
            progress(SAMPLING + (1.0 - SAMPLING) * done);
        }
    }

    /// Drops the data for the first tiles, for a caller that has them already.
    pub fn without_first_tiles(self) -> Self {
        Self { surfaces: Vec::new(), ..self }
    }

    /// `region` is an index into [`Self::regions`].
    pub fn tile(&self, network: &Network, region: usize, spec: TileSpec) -> Option<Tile> {
        (region < self.regions().len()).then(|| self.mesh(network, region, spec, &[]))
    }

    /// Returns tiles that show all of the map at the finest detail.
    pub fn finest_tiles(&self, network: &Network) -> impl Iterator<Item = Tile> {
        let smallest = (0..self.regions().len()).filter(|region| self.regions()[*region].parts.is_empty());
        smallest.map(|region| self.mesh(network, region, Detail::FINEST.into(), &[]))
    }

    /// Returns one region as triangles, at the finest detail.
    pub fn patches<'a>(&'a self, network: &'a Network, region: usize) -> impl Iterator<Item = MeshPatch> + 'a {
        let chunk =
            |job: usize| Mesher::new(network, &self.plan, Detail::FINEST.into(), &[]).chunk(&self.plan.jobs[job]);
        self.regions.jobs(region).map(chunk).flat_map(Chunk::into_flush_patches)
    }

    fn mesh(&self, network: &Network, region: usize, mut spec: TileSpec, surfaces: &[SampledSurface]) -> Tile {
        let jobs = || self.regions.jobs(region).map(|job| &self.plan.jobs[job]);
        let is_fixed =
            |job: &Job| matches!(job, Job::Terrain) || (spec.detail < Detail::FAR && job.has_fixed_points(network));
        // Marking the tile as finest keeps the view from asking for it again.
        if jobs().all(is_fixed) {
            spec.detail = Detail::FINEST;
        }
        let TileRegion { bounds, is_backdrop, .. } = self.regions()[region];
        let mut packer = Packer::new(bounds.centre(), spec);
        jobs().for_each(|job| packer.add_chunk(network, Mesher::new(network, &self.plan, spec, surfaces).chunk(job)));
        Tile { is_backdrop, ..packer.finish() }
    }
}
