//! Divides a network into jobs, each of which makes one chunk. No chunk depends on another.

use std::sync::Arc;

use glam::DVec3;
use roadlens_geometry::{HeightField, SharedSort};
use roadlens_network::{Item, JunctionId, LaneId, MarkingId, Network, ObjectId, SectionId};
use serde::{Deserialize, Serialize};

use crate::earthworks::Earthworks;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Job {
    Section(SectionId),
    Junction(JunctionId, Vec<SectionId>),
    Object(ObjectId),
    Terrain,
    /// The job is one square of the hills, by its index.
    Hills(usize),
}

impl Job {
    /// Returns whether its mesh is over the file's own points, which only a far tile thins out.
    pub fn has_fixed_points(&self, network: &Network) -> bool {
        match self {
            Self::Object(id) => network[*id].parts().is_empty(),
            _ => !self.sections().iter().any(|id| network[*id].is_sampled()),
        }
    }

    pub fn sections(&self) -> &[SectionId] {
        match self {
            Self::Section(id) => std::slice::from_ref(id),
            Self::Junction(_, sections) => sections,
            _ => &[],
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub(crate) jobs: Vec<Job>,
    /// The markings are in order of their lanes.
    markings: Vec<(LaneId, MarkingId)>,
    /// This is the height at which the ground is drawn.
    pub ground: f64,
    /// These are the slopes, piers and hills that keep a picture's roads from floating.
    pub(crate) earthworks: Option<Arc<Earthworks>>,
}

fn markings_by_lane(network: &Network) -> Vec<(LaneId, MarkingId)> {
    let mut markings: Vec<_> = network.marking_ids().map(|id| (network[id].lane, id)).collect();
    markings.order();
    markings
}

impl Plan {
    pub fn new(network: &Network) -> Self {
        Self::with_landmarks(network, network.landmarks())
    }

    /// Does the same as [`Self::new`], for a caller that already has the network's landmarks.
    pub(crate) fn with_landmarks(network: &Network, landmarks: impl Iterator<Item = DVec3>) -> Self {
        let mut jobs = Vec::new();
        let mut junctions = vec![Vec::new(); network.junctions.len()];
        for id in network.section_ids().filter(|id| !network[*id].lanes.is_empty()) {
            match network.junction_of(id) {
                Some(junction) => junctions[junction.index()].push(id),
                None => jobs.push(Job::Section(id)),
            }
        }
        jobs.extend(network.junction_ids().zip(junctions).map(|(id, sections)| Job::Junction(id, sections)));
        jobs.extend(network.object_ids().map(Job::Object).chain(network.terrain.as_ref().map(|_| Job::Terrain)));
        let land = network.terrain.iter().flat_map(HeightField::nodes).map(|node| node.z);
        let ground = land.fold(Network::base_of(landmarks), f64::min);
        Self { jobs, markings: markings_by_lane(network), ground, earthworks: None }
    }

    /// Gives the plan of a later version of the network, in which nothing has moved.
    pub(crate) fn for_later(&self, network: &Network) -> Self {
        let (jobs, earthworks) = (self.jobs.clone(), self.earthworks.clone());
        Self { jobs, markings: markings_by_lane(network), ground: self.ground, earthworks }
    }

    pub(crate) fn markings_of(&self, lane: LaneId) -> impl Iterator<Item = MarkingId> {
        let from_first = &self.markings[self.markings.partition_point(|(other, _)| *other < lane)..];
        from_first.iter().take_while(move |(other, _)| *other == lane).map(|(_, id)| *id)
    }

    /// Returns the index of each job that holds a wanted item, with the first such item. `is_wanted` is asked about
    /// junctions, lanes and map objects, and about `None` for the land.
    pub fn wanted_jobs(
        &self,
        network: &Network,
        is_wanted: impl Fn(Option<Item>) -> bool,
    ) -> impl Iterator<Item = (usize, Option<Item>)> {
        self.jobs.iter().enumerate().filter_map(move |(index, job)| {
            let item = match job {
                Job::Section(id) => {
                    Some(network[*id].lanes.iter().copied().map(Item::Lane).find(|lane| is_wanted(Some(*lane)))?)
                }
                Job::Junction(id, _) => Some(Item::Junction(*id)),
                Job::Object(id) => Some(Item::Object(*id)),
                Job::Terrain | Job::Hills(_) => None,
            };
            is_wanted(item).then_some((index, item))
        })
    }
}
