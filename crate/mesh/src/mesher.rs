use roadlens_geometry::{Station, Tolerance};
use roadlens_network::{JunctionId, LaneId, Network, SectionId, Sheet};

use crate::{Patch, Stripe, junction::JunctionSurface, models, seams::sealed_sheet, walls};

/// What the viewer draws.
pub const FINEST: Tolerance = Tolerance { distance: 0.01, heading: 0.01 };

/// How far roads may lie below the ground, which hides nothing.
const DEEPEST_CUTTING: f64 = 3.0;

/// The mesh of one section, junction or signal.
#[derive(Debug, Default)]
pub struct Chunk {
    pub patches: Vec<Patch>,
    pub stripes: Vec<Stripe>,
}

enum Job {
    Section(SectionId),
    Junction(JunctionId, Vec<SectionId>),
    TrafficLight(usize),
}

/// Meshes a network chunk by chunk. No chunk depends on another.
pub struct Mesher<'a> {
    network: &'a Network,
    tolerance: Tolerance,
    jobs: Vec<Job>,
    markings_by_lane: Vec<Vec<usize>>,
    /// The height at which the ground is drawn.
    pub ground: f64,
}

impl<'a> Mesher<'a> {
    pub fn new(network: &'a Network, tolerance: Tolerance) -> Self {
        let mut jobs = Vec::new();
        let mut junctions = vec![Vec::new(); network.junctions.len()];
        for id in network.section_ids().filter(|id| !network[*id].lanes.is_empty()) {
            match network[network[id].road].junction {
                Some(junction) => junctions[junction.index()].push(id),
                None => jobs.push(Job::Section(id)),
            }
        }
        jobs.extend(network.junction_ids().zip(junctions).map(|(id, sections)| Job::Junction(id, sections)));
        jobs.extend(
            (0..network.signals.len()).filter(|index| network.signals[*index].is_traffic_light).map(Job::TrafficLight),
        );
        let mut markings_by_lane = vec![Vec::new(); network.lanes.len()];
        for (index, marking) in network.markings.iter().enumerate() {
            markings_by_lane[marking.lane.index()].push(index);
        }
        Self { network, tolerance, jobs, markings_by_lane, ground: ground_height(network) }
    }

    pub fn chunks(&self) -> impl ExactSizeIterator<Item = Chunk> {
        self.jobs.iter().map(|job| {
            let mut chunk = match job {
                Job::Section(id) => self.section(*id),
                Job::Junction(id, sections) => self.junction(*id, sections),
                Job::TrafficLight(index) => {
                    Chunk { patches: models::traffic_light(*index, &self.network.signals[*index]), stripes: Vec::new() }
                }
            };
            chunk.patches.retain(|patch| !patch.triangles.is_empty());
            chunk
        })
    }

    fn section(&self, id: SectionId) -> Chunk {
        let (sheet, lanes) = (sealed_sheet(self.network, id, self.tolerance), &self.network[id].lanes);
        let surfaces =
            lanes.iter().enumerate().map(|(slot, lane)| Patch::lane(*lane, self.network[*lane].kind, &sheet, slot));
        let patches =
            surfaces.chain(walls::kerbs(&sheet, lanes)).chain(walls::sheet_flanks(&sheet, self.ground)).collect();
        Chunk { patches, stripes: self.stripes(&sheet, lanes) }
    }

    fn junction(&self, id: JunctionId, sections: &[SectionId]) -> Chunk {
        let sheets: Vec<_> =
            sections.iter().map(|id| (&self.network[*id], sealed_sheet(self.network, *id, self.tolerance))).collect();
        let surface = JunctionSurface::new(self.network, &sheets);
        let mut stripes: Vec<_> =
            sheets.iter().flat_map(|(section, sheet)| self.stripes(sheet, &section.lanes)).collect();
        for stripe in &mut stripes {
            surface.lay_on_top(stripe, self.network[self.network.markings[stripe.marking].lane].kind);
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

/// The height of the low roads, judged at their ends and middles. One underpass does not set a whole town afloat.
fn ground_height(network: &Network) -> f64 {
    let heights = network.roads.iter().flat_map(|road| {
        let range = [0.0, road.length];
        [0.0, road.length / 2.0, road.length].map(|s| road.spine.point(Station::within(s, range), 0.0).z)
    });
    let mut heights: Vec<_> = heights.collect();
    heights.sort_by(f64::total_cmp);
    heights.first().map_or(0.0, |lowest| heights[heights.len() / 6].min(lowest + DEEPEST_CUTTING))
}
