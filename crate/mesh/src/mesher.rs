use std::{borrow::Cow, cell::LazyCell};

use roadlens_geometry::{HeightField, Tolerance, sort_by_number};
use roadlens_network::{Item, JunctionId, LaneKind, Network, SampledSurface, Section, SectionId};
use roadlens_scene::{Detail, Layer, Pass, TileSpec};

use crate::{
    Chunk, MeshPatch, Owner, Plan, Stripe,
    earthworks::Earthworks,
    guides::Guides,
    junction::JunctionSurface,
    lod::{FINEST, LodFilter, sampling},
    objects,
    plan::Job,
    rails,
    ribbons::Ribbons,
    rows::outer_edges,
    seams::sealed_surface,
    walls,
};

/// From this tolerance on a lane is under three pixels wide, so its highlight's outline is all that shows of it.
const MERGING: f64 = 0.6;
/// Earthworks are left out under a road that is less than this many tolerances above the land.
const LOWEST_EARTHWORKS: f64 = 4.0;

/// Makes the chunk of one job.
pub(crate) struct Mesher<'a> {
    network: &'a Network,
    plan: &'a Plan,
    /// This holds every section's surface at this tolerance, or is empty.
    surfaces: &'a [SampledSurface],
    tolerance: Tolerance,
    lod: LodFilter,
    guides: Guides<'a>,
    chunk: Chunk,
}

impl<'a> Mesher<'a> {
    pub fn new(
        network: &'a Network,
        plan: &'a Plan,
        TileSpec { detail, guides }: TileSpec,
        surfaces: &'a [SampledSurface],
    ) -> Self {
        let tolerance = sampling(detail);
        let guides =
            Guides { network, layers: guides, tolerance: Tolerance { distance: detail.tolerance(), ..tolerance } };
        Self { network, plan, surfaces, tolerance, lod: LodFilter::of(detail), guides, chunk: Chunk::default() }
    }

    pub fn within(self, tolerance: Tolerance) -> Self {
        Self { tolerance, ..self }
    }

    pub fn chunk(mut self, job: &Job) -> Chunk {
        let (network, lod, earthworks) = (self.network, self.lod, self.plan.earthworks.as_deref());
        match job {
            Job::Section(id) => self.section(*id),
            Job::Junction(id, sections) => self.junction(*id, sections),
            Job::Object(id) => {
                self.chunk = objects::chunk(*id, &network[*id], lod);
                if let Some(earthworks) =
                    earthworks.filter(|_| !self.chunk.patches.is_empty() || !self.chunk.props.is_empty())
                {
                    earthworks.builder(network, lod).add_foundations(*id, &mut self.chunk);
                }
            }
            Job::Terrain => {
                let whole = |field: &HeightField| objects::land(field, [0..field.columns(), 0..field.rows()]);
                self.chunk.patches.extend(network.terrain.iter().map(whole));
            }
            Job::Hills(square) => self.chunk.patches.extend(earthworks.and_then(|each| each.hills(*square, lod))),
        }
        let Self { mut chunk, guides, .. } = self;
        chunk.patches.retain(|patch| !patch.triangles.is_empty());
        let is_guide = |stripe: &Stripe| matches!(stripe.owner, Owner::Extra(_, layer) if guides.layers.has(layer));
        if guides.tolerance.distance > FINEST.distance {
            // Paint is thinned out sooner than lanes, since no seam or kerb depends on it.
            let lod = LodFilter(lod.0.max(guides.tolerance.distance / 2.0));
            chunk.stripes.retain_mut(|stripe| is_guide(stripe) || lod.stripe(stripe));
        }
        chunk.props.retain_mut(|(_, prop)| lod.prop(prop));
        guides.wireframe(&mut chunk);
        chunk
    }

    /// Returns a section's surface. Seams are not sealed in a far tile, where they do not show.
    fn surface(&self, id: SectionId) -> Cow<'a, SampledSurface> {
        match self.surfaces.get(id.index()) {
            Some(surface) => Cow::Borrowed(surface),
            None if self.lod.is_far() => Cow::Owned(self.network[id].surface(self.tolerance)),
            None => Cow::Owned(sealed_surface(self.network, id, self.tolerance)),
        }
    }

    /// Returns the earthworks, if they would be seen under a surface.
    fn earthworks(&self, surface: &SampledSurface) -> Option<&'a Earthworks> {
        let least = LOWEST_EARTHWORKS * self.lod.0;
        self.plan.earthworks.as_deref().filter(|earthworks| !self.lod.is_far() || earthworks.is_below(surface, least))
    }

    fn section(&mut self, id: SectionId) {
        let (network, section) = (self.network, &self.network[id]);
        let surface = (!self.lod.is_far()).then(|| section.vertex_surface()).flatten();
        let surface = surface.map_or_else(|| self.surface(id), Cow::Owned);
        let lanes = (0..).zip(&section.lanes).map(|(slot, lane)| (&network[*lane], slot, *lane));
        let patch = |(lane, slot, id)| MeshPatch::lane(id, lane, &surface, slot);
        if network[section.lanes[0]].is_temporary() {
            let driven = lanes.filter(|(lane, ..)| lane.kind <= LaneKind::Biking);
            self.chunk.patches.extend(driven.map(|each| patch(each).in_pass(Pass::Underlay)));
        } else {
            if self.lod.is_far() && surface.columns == 1 {
                let is_merging = self.lod.0 >= MERGING && !self.guides.layers.has(Layer::JunctionLanes);
                let mut ribbons = Ribbons::new(network, self.lod, is_merging);
                ribbons.add(section, &surface, Owner::Lane);
                self.chunk.patches.extend(ribbons.into_patches());
            } else {
                self.chunk.patches.extend(lanes.map(patch));
            }
            self.support(section, &surface);
        }
        self.paint(section, &surface, None);
    }

    /// Adds the kerbs between a section's lanes, and what is under it.
    fn support(&mut self, section: &Section, surface: &SampledSurface) {
        let earthworks = self.earthworks(surface);
        let mut surface = Cow::Borrowed(surface);
        if self.lod.is_far() {
            if earthworks.is_none() && !walls::has_step(&surface, self.lod.0) {
                return;
            }
            self.lod.simplify(&mut surface.to_mut().rows, outer_edges);
        }
        self.chunk.patches.extend(walls::kerbs(&surface, &section.lanes, self.lod.0));
        if self.lod.0 < walls::FLANK_DEPTH / 2.0 {
            self.chunk.patches.extend(walls::surface_flanks(&surface, section, self.plan.ground));
        }
        if let Some(earthworks) = earthworks {
            earthworks.builder(self.network, self.lod).add_under_section(section, &surface, &mut self.chunk);
        }
    }

    fn junction(&mut self, id: JunctionId, sections: &[SectionId]) {
        let network = self.network;
        let surfaces: Vec<_> = sections.iter().map(|id| (&network[*id], self.surface(*id))).collect();
        let needs_edges = self.guides.layers.has(Layer::JunctionOutlines) || network[id].is_bounded;
        let is_plain =
            |(_, surface): &(_, Cow<SampledSurface>)| surface.columns == 1 && self.earthworks(surface).is_none();
        // From afar no step between lanes shows, nor which of two that overlap lies on top.
        if self.lod.is_far() && !needs_edges && surfaces.iter().all(is_plain) {
            let mut ribbons = Ribbons::new(network, self.lod, true);
            for (section, surface) in &surfaces {
                ribbons.add(section, surface, |_| Owner::Junction(id));
                self.paint(section, surface, None);
            }
            self.junction_lanes(&surfaces);
            return self.chunk.patches.extend(ribbons.into_united_patches());
        }
        let Some(united) = JunctionSurface::new(network, &surfaces) else {
            return sections.iter().for_each(|id| self.section(*id));
        };
        surfaces.iter().for_each(|(section, surface)| self.paint(section, surface, Some(&united)));
        self.junction_lanes(&surfaces);
        let (patches, edges) = united.patches(id, &network[id], self.tolerance);
        self.chunk.patches.extend(patches);
        let open = walls::open_edges(&edges, &united.linked_edges, self.plan.ground);
        self.chunk.patches.push(walls::flanks(Item::Junction(id), &open, self.plan.ground));
        if let Some(earthworks) = &self.plan.earthworks {
            earthworks.builder(network, self.lod).add_around_surface(Item::Junction(id), &open, &mut self.chunk);
        }
        self.guides.junction_outline(id, &edges, &mut self.chunk);
    }

    /// Adds a junction's lanes. Where they overlap, those that the junction's surface shows are drawn last.
    fn junction_lanes(&mut self, surfaces: &[(&Section, Cow<SampledSurface>)]) {
        let (network, mut lanes) = (self.network, Vec::new());
        for (section, surface) in surfaces.iter().filter(|_| self.guides.layers.has(Layer::JunctionLanes)) {
            for (slot, &lane) in section.lanes.iter().enumerate().rev() {
                let (owner, patch) = (
                    Owner::Extra(Item::Lane(lane), Layer::JunctionLanes),
                    MeshPatch::lane(lane, &network[lane], surface, slot),
                );
                lanes.push((network[lane].kind, MeshPatch { owner, ..patch }.in_pass(Pass::Underlay)));
            }
        }
        sort_by_number(&mut lanes, |(kind, _)| -f64::from(*kind as u8));
        self.chunk.patches.extend(lanes.into_iter().map(|(_, patch)| patch));
    }

    /// Adds what lies on a section's lanes: markings, rails and guides.
    fn paint(&mut self, section: &Section, surface: &SampledSurface, united: Option<&JunctionSurface>) {
        let network = self.network;
        // The rows of a lane between polylines repeat points, where dashes need each at its own s.
        let exact = LazyCell::new(|| section.surface(self.tolerance));
        for (slot, &lane) in section.lanes.iter().enumerate() {
            let first = self.chunk.stripes.len();
            for id in self.plan.markings_of(lane).filter(|id| self.lod.shows_line(network[*id].width)) {
                let surface = if network[lane].road.is_none() { &exact } else { surface };
                self.chunk.stripes.extend(Stripe::along(surface, slot, id, &network[id]));
            }
            if network[lane].kind == LaneKind::Crosswalk {
                self.chunk.stripes.extend(Stripe::zebra(&exact, slot, lane));
            }
            if let Some(united) = united {
                self.chunk.stripes[first..].iter_mut().for_each(|stripe| united.lay_on_top(stripe, network[lane].kind));
            }
            if network[lane].rails.is_some() {
                rails::add(network, lane, section.range(), self.tolerance, self.lod, &mut self.chunk);
            }
        }
        self.guides.section(section, surface, &mut self.chunk);
    }
}

impl Plan {
    /// Meshes one job, with nothing left out for its size.
    pub fn chunk(&self, network: &Network, tolerance: Tolerance, job: usize) -> Chunk {
        Mesher::new(network, self, Detail::FINEST.into(), &[]).within(tolerance).chunk(&self.jobs[job])
    }
}
