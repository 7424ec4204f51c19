//! Caches what cars need to know about each directed lane. An entry is computed when a car first plans to go there, so
//! that a drive on a large map starts at once.

use std::cell::OnceCell;

use glam::DVec3;
use roadlens_geometry::{Tolerance, principal};
use roadlens_network::{DirectedLane, Network};
use rstar::{
    RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::{
    centreline::Centreline,
    conflict::{FOLLOWING_DISTANCE, Footprint, Overlap, TOUCHING},
    stop_points::{Signage, StopPoint, envelope},
};

const COARSE: Tolerance = Tolerance { distance: 0.5, heading: 0.5 };
/// This is far more directed lanes than any real map has within a car's length after a lane.
const MAX_CLOSE_AFTER: usize = 64;

pub struct Conflict {
    pub other: DirectedLane,
    pub overlap: Overlap,
    /// The two lanes come from one, so the car that is ahead goes first.
    pub is_fork: bool,
}

#[derive(Default)]
struct LaneData {
    centreline: OnceCell<Centreline>,
    footprints: OnceCell<Vec<Footprint>>,
    close_after: OnceCell<Vec<(DirectedLane, f64)>>,
    conflicts: OnceCell<Vec<Conflict>>,
    stop_points: OnceCell<Vec<StopPoint>>,
}

pub struct LaneCache {
    /// This is indexed by [`DirectedLane::index`].
    entries: Vec<OnceCell<Box<LaneData>>>,
    boxes: OnceCell<RTree<GeomWithData<Rectangle<[f64; 2]>, DirectedLane>>>,
    pub signage: Signage,
    /// A car that is alone has no conflicts.
    pub has_traffic: bool,
}

impl LaneCache {
    pub fn new(network: &Network, signage: Signage, has_traffic: bool) -> Self {
        let entries = (0..2 * network.lanes.len()).map(|_| OnceCell::new()).collect();
        Self { entries, boxes: OnceCell::new(), signage, has_traffic }
    }

    fn entry(&self, directed_lane: DirectedLane) -> &LaneData {
        self.entries[directed_lane.index()].get_or_init(Box::default)
    }

    pub fn centreline(&self, network: &Network, directed_lane: DirectedLane) -> &Centreline {
        self.entry(directed_lane).centreline.get_or_init(|| Centreline::new(network, directed_lane))
    }

    pub fn footprints(&self, network: &Network, directed_lane: DirectedLane) -> &[Footprint] {
        self.entry(directed_lane).footprints.get_or_init(|| {
            let centreline = |directed_lane| self.centreline(network, directed_lane);
            let kink = |from, to| principal(centreline(to).first().heading - centreline(from).last().heading).abs();
            let before =
                network.predecessors(directed_lane).map(|before| kink(before, directed_lane)).fold(0.0, f64::max);
            let after = network.successors(directed_lane).map(|next| kink(directed_lane, next)).fold(0.0, f64::max);
            Footprint::all_along(centreline(directed_lane), [before, after])
        })
    }

    pub fn stop_points(&self, network: &Network, directed_lane: DirectedLane) -> &[StopPoint] {
        self.entry(directed_lane)
            .stop_points
            .get_or_init(|| self.signage.stop_points(network, &|each| self.centreline(network, each), directed_lane))
    }

    /// Returns the drivable directed lanes on which a car may touch something at one of the points.
    pub fn near(
        &self,
        network: &Network,
        points: impl IntoIterator<Item = DVec3>,
    ) -> impl Iterator<Item = DirectedLane> {
        let boxed = |directed_lane: DirectedLane| {
            GeomWithData::new(
                envelope(network.outline(directed_lane.lane, COARSE).into_iter().flatten(), 0.0).into(),
                directed_lane,
            )
        };
        let drivable = || network.directed_lanes().filter(|directed_lane| network[directed_lane.lane].is_drivable());
        let boxes = self.boxes.get_or_init(|| RTree::bulk_load(drivable().map(boxed).collect()));
        let found = boxes.locate_in_envelope_intersecting(envelope(points, TOUCHING + COARSE.distance));
        found.map(|each| each.data)
    }

    pub fn conflicts(&self, network: &Network, directed_lane: DirectedLane) -> &[Conflict] {
        if !self.has_traffic {
            return &[];
        }
        self.entry(directed_lane).conflicts.get_or_init(|| self.find_conflicts(network, directed_lane))
    }

    /// Returns the directed lanes that start just after one ends, each with the distance between.
    fn close_after(&self, network: &Network, directed_lane: DirectedLane) -> &[(DirectedLane, f64)] {
        self.entry(directed_lane).close_after.get_or_init(|| self.find_close_after(network, directed_lane))
    }

    fn find_close_after(&self, network: &Network, directed_lane: DirectedLane) -> Vec<(DirectedLane, f64)> {
        let mut found: Vec<_> = network.successors(directed_lane).map(|next| (next, 0.0)).collect();
        for index in 0..MAX_CLOSE_AFTER {
            let Some(&(reached, distance)) = found.get(index) else { break };
            let beyond = distance + self.centreline(network, reached).length();
            found
                .extend(network.successors(reached).filter(|_| beyond < FOLLOWING_DISTANCE).map(|next| (next, beyond)));
        }
        found
    }

    /// Returns a test of a distance on each of two directed lanes, which says whether one car is just behind the other.
    fn following_test(
        &self,
        network: &Network,
        directed_lane: DirectedLane,
        other: DirectedLane,
    ) -> impl Fn(f64, f64) -> bool {
        let from_start = |first: DirectedLane, second: DirectedLane| {
            let gaps = self.close_after(network, first).iter().filter(|(each, _)| *each == second);
            gaps.map(|(_, distance)| *distance).fold(f64::MAX, f64::min) + self.centreline(network, first).length()
        };
        let (ahead, behind) = (from_start(directed_lane, other), from_start(other, directed_lane));
        move |own, theirs| {
            (ahead + theirs - own).min(behind + own - theirs) < FOLLOWING_DISTANCE
                || (other == directed_lane && (own - theirs).abs() < FOLLOWING_DISTANCE)
        }
    }

    /// Returns whether a car that stands at a distance, or just ahead of it, is in a conflict. It stops at the first
    /// that it finds, so it is far quicker than [`Self::conflicts`] where many lanes overlap.
    pub fn is_contested(&self, network: &Network, directed_lane: DirectedLane, distance: f64) -> bool {
        let own = self.footprints(network, directed_lane);
        let ahead = own[own.partition_point(|place| place.distance < distance)..].iter();
        ahead.take_while(|place| place.distance <= distance + TOUCHING).any(|here| {
            self.near(network, [here.position]).any(|other| {
                let is_following = self.following_test(network, directed_lane, other);
                Footprint::near(self.footprints(network, other), here.position)
                    .any(|there| here.touches(there) && !is_following(here.distance, there.distance))
            })
        })
    }

    fn find_conflicts(&self, network: &Network, directed_lane: DirectedLane) -> Vec<Conflict> {
        let own = self.footprints(network, directed_lane);
        let siblings = network.predecessors(directed_lane).flat_map(|before| self.close_after(network, before));
        let siblings: Vec<_> = siblings.map(|(sibling, _)| *sibling).collect();
        let mut conflicts = Vec::new();
        for other in self.near(network, own.iter().map(|place| place.position)) {
            let is_following = self.following_test(network, directed_lane, other);
            let is_sibling = other != directed_lane && siblings.contains(&other);
            for overlap in Overlap::all(own, self.footprints(network, other), is_following) {
                let is_fork = is_sibling && overlap.own[0] < 0.0;
                conflicts.push(Conflict { other, overlap: if is_fork { overlap.forked() } else { overlap }, is_fork });
            }
        }
        conflicts
    }
}

/// The network, with the cache of what has been computed from it.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub network: &'a Network,
    pub lane_cache: &'a LaneCache,
}

impl<'a> Context<'a> {
    pub fn centreline(self, directed_lane: DirectedLane) -> &'a Centreline {
        self.lane_cache.centreline(self.network, directed_lane)
    }

    pub fn conflicts(self, directed_lane: DirectedLane) -> &'a [Conflict] {
        self.lane_cache.conflicts(self.network, directed_lane)
    }

    pub fn stop_points(self, directed_lane: DirectedLane) -> &'a [StopPoint] {
        self.lane_cache.stop_points(self.network, directed_lane)
    }
}
