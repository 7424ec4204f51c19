use roadlens_geometry::{HeightField, Tolerance};
use roadlens_network::{FixtureId, JunctionId, LaneId, LaneKind, Network, SectionId, Sheet};

use crate::{Owner, Patch, Stripe, fixtures, junction::JunctionSurface, seams::sealed_sheet, walls};

/// What the viewer draws close up.
pub const FINEST: Tolerance = Tolerance { distance: 0.01, heading: 0.01 };

/// The mesh of one section, junction or fixture.
#[derive(Debug, Default)]
pub struct Chunk {
    pub patches: Vec<Patch>,
    pub stripes: Vec<Stripe>,
}

pub(crate) enum Job {
    Section(SectionId),
    Junction(JunctionId, Vec<SectionId>),
    Fixture(FixtureId),
    Terrain,
}

impl Job {
    /// Whether its mesh is over the file's own points, which a wider tolerance would not thin out.
    pub(crate) fn has_fixed_points(&self, network: &Network) -> bool {
        match self {
            Self::Section(id) => !network[*id].is_sampled(),
            Self::Junction(_, sections) => !sections.iter().any(|id| network[*id].is_sampled()),
            Self::Fixture(_) | Self::Terrain => true,
        }
    }
}

/// Divides a network into jobs, each of which makes one chunk. No chunk depends on another.
pub struct Plan {
    pub(crate) jobs: Vec<Job>,
    markings_by_lane: Vec<Vec<usize>>,
    /// The height at which the ground is drawn.
    pub ground: f64,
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
        jobs.extend(network.fixture_ids().map(Job::Fixture).chain(network.terrain.iter().map(|_| Job::Terrain)));
        let mut markings_by_lane = vec![Vec::new(); network.lanes.len()];
        for (index, marking) in network.markings.iter().enumerate() {
            markings_by_lane[marking.lane.index()].push(index);
        }
        let land = network.terrain.iter().flat_map(HeightField::nodes).map(|node| node.z);
        Self { jobs, markings_by_lane, ground: land.fold(network.base_height(), f64::min) }
    }

    pub fn chunks<'a>(&'a self, network: &'a Network, tolerance: Tolerance) -> impl Iterator<Item = Chunk> + 'a {
        self.jobs.iter().map(move |job| self.chunk(network, job, tolerance))
    }

    pub(crate) fn chunk(&self, network: &Network, job: &Job, tolerance: Tolerance) -> Chunk {
        let mesher = Mesher { network, tolerance, markings_by_lane: &self.markings_by_lane, ground: self.ground };
        let mut chunk = match job {
            Job::Section(id) => mesher.section(*id),
            Job::Junction(id, sections) => mesher.junction(*id, sections),
            Job::Fixture(id) => fixtures::chunk(*id, &network[*id]),
            Job::Terrain => Chunk { patches: network.terrain.iter().map(fixtures::terrain).collect(), stripes: vec![] },
        };
        chunk.patches.retain(|patch| !patch.triangles.is_empty());
        chunk
    }
}

struct Mesher<'a> {
    network: &'a Network,
    tolerance: Tolerance,
    markings_by_lane: &'a [Vec<usize>],
    ground: f64,
}

impl Mesher<'_> {
    fn section(&self, id: SectionId) -> Chunk {
        let (section, lanes) = (&self.network[id], &self.network[id].lanes);
        let sheet = section.vertex_sheet().unwrap_or_else(|| sealed_sheet(self.network, id, self.tolerance));
        let surfaces =
            lanes.iter().enumerate().map(|(slot, lane)| Patch::lane(*lane, self.network[*lane].kind, &sheet, slot));
        let flanks = walls::sheet_flanks(&sheet, section.has_neighbour, self.ground);
        let patches = surfaces.chain(walls::kerbs(&sheet, lanes)).chain(flanks).collect();
        let mut stripes = self.stripes(&sheet, lanes);
        if self.network[lanes[0]].kind == LaneKind::Crosswalk {
            stripes.push(Stripe::zebra(&section.sheet(self.tolerance), lanes[0]));
        }
        Chunk { patches, stripes }
    }

    fn junction(&self, id: JunctionId, sections: &[SectionId]) -> Chunk {
        let sheets: Vec<_> =
            sections.iter().map(|id| (&self.network[*id], sealed_sheet(self.network, *id, self.tolerance))).collect();
        let Some(surface) = JunctionSurface::new(self.network, &sheets) else {
            let mut whole = Chunk::default();
            for Chunk { patches, stripes } in sections.iter().map(|id| self.section(*id)) {
                whole.patches.extend(patches);
                whole.stripes.extend(stripes);
            }
            return whole;
        };
        let mut stripes: Vec<_> =
            sheets.iter().flat_map(|(section, sheet)| self.stripes(sheet, &section.lanes)).collect();
        for stripe in &mut stripes {
            if let Owner::Marking(index) = stripe.owner {
                surface.lay_on_top(stripe, self.network[self.network.markings[index].lane].kind);
            }
        }
        Chunk { patches: surface.patches(id, self.tolerance, self.ground), stripes }
    }

    fn stripes(&self, sheet: &Sheet, lanes: &[LaneId]) -> Vec<Stripe> {
        let markings = lanes
            .iter()
            .enumerate()
            .flat_map(|(slot, lane)| self.markings_by_lane[lane.index()].iter().map(move |index| (slot, *index)));
        markings.flat_map(|(slot, index)| Stripe::along(sheet, slot, index, &self.network.markings[index])).collect()
    }
}
