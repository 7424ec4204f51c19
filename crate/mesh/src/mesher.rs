use roadlens_geometry::{HeightField, Tolerance};
use roadlens_network::{
    FixtureId, Item, JunctionId, LaneId, LaneKind, MarkingId, Network, Prop, Section, SectionId, Sheet,
};
use roadlens_scene::{Layer, Layers, Pass};

use crate::{
    Owner, Patch, Stripe, earthworks::Earthworks, fixtures, guides::Guides, junction::JunctionSurface, models, rails,
    seams::sealed_sheet, walls,
};

/// What the viewer draws close up.
pub const FINEST: Tolerance = Tolerance { distance: 0.01, heading: 0.01 };

/// The mesh of one section, junction or fixture.
#[derive(Debug, Default)]
pub struct Chunk {
    pub(crate) patches: Vec<Patch>,
    pub(crate) stripes: Vec<Stripe>,
    pub(crate) props: Vec<(Owner, Prop)>,
}

impl Chunk {
    /// All of it as triangles.
    pub fn into_patches(self) -> impl Iterator<Item = Patch> {
        let props = self.props.into_iter().flat_map(|(owner, prop)| {
            models::placed(&models::patches(&prop.model), &prop).into_iter().map(move |patch| Patch { owner, ..patch })
        });
        let paint = self.stripes.into_iter().flat_map(|stripe| stripe.painted().collect::<Vec<_>>());
        self.patches.into_iter().chain(props).chain(paint)
    }
}

pub(crate) enum Job {
    Section(SectionId),
    Junction(JunctionId, Vec<SectionId>),
    Fixture(FixtureId),
    Land,
}

impl Job {
    /// Whether its mesh is over the file's own points, which a wider tolerance would not thin out.
    pub(crate) fn has_fixed_points(&self, network: &Network) -> bool {
        match self {
            Self::Section(id) => !network[*id].is_sampled(),
            Self::Junction(_, sections) => !sections.iter().any(|id| network[*id].is_sampled()),
            Self::Fixture(id) => network[*id].parts().is_empty(),
            Self::Land => true,
        }
    }
}

/// Divides a network into jobs, each of which makes one chunk. No chunk depends on another.
pub struct Plan {
    pub(crate) jobs: Vec<Job>,
    markings_by_lane: Vec<Vec<MarkingId>>,
    /// The height at which the ground is drawn.
    pub ground: f64,
    earthworks: Option<Earthworks>,
}

impl Plan {
    pub fn new(network: &Network) -> Self {
        let mut jobs = Vec::new();
        let mut junctions = vec![Vec::new(); network.junctions.len()];
        for id in network.section_ids().filter(|id| !network[*id].lanes.is_empty()) {
            match network.junction_of(id) {
                Some(junction) => junctions[junction.index()].push(id),
                None => jobs.push(Job::Section(id)),
            }
        }
        jobs.extend(network.junction_ids().zip(junctions).map(|(id, sections)| Job::Junction(id, sections)));
        jobs.extend(network.fixture_ids().map(Job::Fixture).chain([Job::Land]));
        let mut markings_by_lane = vec![Vec::new(); network.lanes.len()];
        for id in network.marking_ids() {
            markings_by_lane[network[id].lane.index()].push(id);
        }
        let land = network.terrain.iter().flat_map(HeightField::nodes).map(|node| node.z);
        Self { jobs, markings_by_lane, ground: land.fold(network.base_height(), f64::min), earthworks: None }
    }

    /// With the slopes, piers and hills that keep a picture's roads from floating.
    pub(crate) fn with_earthworks(network: &Network) -> Self {
        let plan = Self::new(network);
        Self { earthworks: Earthworks::new(network, plan.ground), ..plan }
    }

    pub fn chunks<'a>(&'a self, network: &'a Network, tolerance: Tolerance) -> impl Iterator<Item = Chunk> + 'a {
        self.jobs.iter().map(move |job| self.chunk(network, job, tolerance, Layers::NONE))
    }

    pub(crate) fn chunk(&self, network: &Network, job: &Job, tolerance: Tolerance, guides: Layers) -> Chunk {
        let guides = Guides { network, layers: guides, tolerance };
        let mut mesher = Mesher { network, plan: self, tolerance, guides, chunk: Chunk::default() };
        match job {
            Job::Section(id) => mesher.section(*id),
            Job::Junction(id, sections) => mesher.junction(*id, sections),
            Job::Fixture(id) => {
                mesher.chunk = fixtures::chunk(*id, &network[*id]);
                self.earthworks.iter().for_each(|earthworks| earthworks.underpin(network, *id, &mut mesher.chunk));
            }
            Job::Land => {
                mesher.chunk.patches.extend(network.terrain.iter().map(fixtures::terrain));
                mesher.chunk.patches.extend(self.earthworks.iter().flat_map(Earthworks::hills));
            }
        }
        let Mesher { mut chunk, guides, .. } = mesher;
        chunk.patches.retain(|patch| !patch.triangles.is_empty());
        guides.wireframe(&mut chunk);
        chunk
    }
}

struct Mesher<'a> {
    network: &'a Network,
    plan: &'a Plan,
    tolerance: Tolerance,
    guides: Guides<'a>,
    chunk: Chunk,
}

impl Mesher<'_> {
    fn section(&mut self, id: SectionId) {
        let (network, section) = (self.network, &self.network[id]);
        let sheet = section.vertex_sheet().unwrap_or_else(|| sealed_sheet(network, id, self.tolerance));
        let surfaces = (0..)
            .zip(&section.lanes)
            .map(|(slot, lane)| (&network[*lane], Patch::lane(*lane, &network[*lane], &sheet, slot)));
        if network[section.lanes[0]].is_temporary {
            let driven = surfaces.filter(|(lane, _)| lane.kind <= LaneKind::Biking);
            self.chunk.patches.extend(driven.map(|(_, patch)| patch.in_pass(Pass::Underlay)));
        } else {
            self.chunk.patches.extend(surfaces.map(|(_, patch)| patch).chain(walls::kerbs(&sheet, &section.lanes)));
            self.chunk.patches.extend(walls::sheet_flanks(&sheet, section, self.plan.ground));
            self.plan
                .earthworks
                .iter()
                .for_each(|earthworks| earthworks.carry(network, section, &sheet, &mut self.chunk));
        }
        let stripes = self.stripes(section, &sheet);
        self.chunk.stripes.extend(stripes.into_iter().map(|(_, stripe)| stripe));
        self.furnish(section, &sheet);
    }

    fn junction(&mut self, id: JunctionId, sections: &[SectionId]) {
        let network = self.network;
        let sheets: Vec<_> =
            sections.iter().map(|id| (&network[*id], sealed_sheet(network, *id, self.tolerance))).collect();
        let Some(surface) = JunctionSurface::new(network, &sheets) else {
            return sections.iter().for_each(|id| self.section(*id));
        };
        for (section, sheet) in &sheets {
            for (lane, mut stripe) in self.stripes(section, sheet) {
                surface.lay_on_top(&mut stripe, network[lane].kind);
                self.chunk.stripes.push(stripe);
            }
            self.furnish(section, sheet);
            for (slot, lane) in
                section.lanes.iter().enumerate().rev().filter(|_| self.guides.layers.has(Layer::JunctionLanes))
            {
                let owner = Owner::Extra(Item::Lane(*lane), Layer::JunctionLanes);
                self.chunk
                    .patches
                    .push(Patch { owner, ..Patch::lane(*lane, &network[*lane], sheet, slot) }.in_pass(Pass::Underlay));
            }
        }
        // Of the lanes that overlap, those that the surface shows are drawn last.
        let kind = |patch: &Patch| {
            if let Owner::Extra(Item::Lane(lane), _) = patch.owner { Some(network[lane].kind) } else { None }
        };
        self.chunk.patches.sort_by_key(|patch| std::cmp::Reverse(kind(patch)));
        let (patches, edges) = surface.patches(id, &network[id], self.tolerance);
        self.chunk.patches.extend(patches);
        let open = walls::open_edges(&edges, &surface.mouths, self.plan.ground);
        self.chunk.patches.push(walls::flanks(Item::Junction(id), &open, self.plan.ground));
        self.plan
            .earthworks
            .iter()
            .for_each(|earthworks| earthworks.surround(Item::Junction(id), &open, &mut self.chunk));
        self.guides.junction_outline(id, &edges, &mut self.chunk);
    }

    fn furnish(&mut self, section: &Section, sheet: &Sheet) {
        for lane in section.lanes.iter().filter(|lane| self.network[**lane].has_rails()) {
            rails::add(self.network, *lane, section.range(), self.tolerance, &mut self.chunk);
        }
        self.guides.section(section, sheet, &mut self.chunk);
    }

    /// Each with the lane that it lies on.
    fn stripes(&self, section: &Section, sheet: &Sheet) -> Vec<(LaneId, Stripe)> {
        let mut stripes = Vec::new();
        for (slot, &lane) in section.lanes.iter().enumerate() {
            let markings = self.plan.markings_by_lane[lane.index()].iter();
            stripes.extend(
                markings
                    .flat_map(|id| Stripe::along(sheet, slot, *id, &self.network[*id]))
                    .map(|stripe| (lane, stripe)),
            );
            if self.network[lane].kind == LaneKind::Crosswalk {
                stripes.extend(Stripe::zebra(&section.sheet(self.tolerance), slot, lane).map(|bars| (lane, bars)));
            }
        }
        stripes
    }
}
