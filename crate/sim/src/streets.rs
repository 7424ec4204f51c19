//! What cars need to know of each course. It is worked out when one first plans to go there, so that a drive on a
//! large map starts at once.

use std::cell::OnceCell;

use glam::DVec3;
use roadlens_geometry::Tolerance;
use roadlens_network::{Course, Network};
use rstar::{
    RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::{
    conflict::{Footprint, IN_FILE, Overlap, TOUCHING},
    halts::{Halt, Signage, envelope},
    limits::least_turn,
    track::Track,
};

const COARSE: Tolerance = Tolerance { distance: 0.5, heading: 0.5 };
/// Far more courses than any real map has within a car's length after a lane.
const MAX_CLOSE_AFTER: usize = 64;

pub struct Conflict {
    pub other: Course,
    pub overlap: Overlap,
    /// The two come from one lane, so the car that is ahead goes first.
    pub is_fork: bool,
}

#[derive(Default)]
struct Street {
    track: OnceCell<Track>,
    footprints: OnceCell<Vec<Footprint>>,
    close_after: OnceCell<Vec<(Course, f64)>>,
    conflicts: OnceCell<Vec<Conflict>>,
    halts: OnceCell<Vec<Halt>>,
}

pub struct Streets {
    /// By [`Course::index`].
    streets: Vec<OnceCell<Box<Street>>>,
    boxes: OnceCell<RTree<GeomWithData<Rectangle<[f64; 2]>, Course>>>,
    pub signage: Signage,
    /// A car that is alone has no conflicts.
    pub has_traffic: bool,
}

impl Streets {
    pub fn new(network: &Network, signage: Signage, has_traffic: bool) -> Self {
        let streets = (0..2 * network.lanes.len()).map(|_| OnceCell::new()).collect();
        Self { streets, boxes: OnceCell::new(), signage, has_traffic }
    }

    fn street(&self, course: Course) -> &Street {
        self.streets[course.index()].get_or_init(Box::default)
    }

    pub fn track(&self, network: &Network, course: Course) -> &Track {
        self.street(course).track.get_or_init(|| Track::new(network, course))
    }

    pub fn footprints(&self, network: &Network, course: Course) -> &[Footprint] {
        self.street(course).footprints.get_or_init(|| {
            let track = |course| self.track(network, course);
            let kink = |from, to| least_turn(track(to).first().heading - track(from).last().heading).abs();
            let before = network.predecessors(course).map(|before| kink(before, course)).fold(0.0, f64::max);
            let after = network.successors(course).map(|next| kink(course, next)).fold(0.0, f64::max);
            Footprint::all_along(track(course), [before, after])
        })
    }

    pub fn halts(&self, network: &Network, course: Course) -> &[Halt] {
        self.street(course).halts.get_or_init(|| self.signage.halts(network, self, course))
    }

    /// The drivable courses on which a car may touch something at one of the points.
    pub fn near(&self, network: &Network, points: impl IntoIterator<Item = DVec3>) -> impl Iterator<Item = Course> {
        let boxed = |course: Course| {
            GeomWithData::new(envelope(network.outline(course.lane, COARSE).into_iter().flatten(), 0.0).into(), course)
        };
        let drivable = || network.courses().filter(|course| network[course.lane].is_drivable());
        let boxes = self.boxes.get_or_init(|| RTree::bulk_load(drivable().map(boxed).collect()));
        let found = boxes.locate_in_envelope_intersecting(envelope(points, TOUCHING + COARSE.distance));
        found.map(|each| each.data)
    }

    pub fn conflicts(&self, network: &Network, course: Course) -> &[Conflict] {
        if !self.has_traffic {
            return &[];
        }
        self.street(course).conflicts.get_or_init(|| self.find_conflicts(network, course))
    }

    /// The courses that start just after one ends, each with the distance between.
    fn close_after(&self, network: &Network, course: Course) -> &[(Course, f64)] {
        self.street(course).close_after.get_or_init(|| self.find_close_after(network, course))
    }

    fn find_close_after(&self, network: &Network, course: Course) -> Vec<(Course, f64)> {
        let mut found: Vec<_> = network.successors(course).map(|next| (next, 0.0)).collect();
        for index in 0..MAX_CLOSE_AFTER {
            let Some(&(reached, distance)) = found.get(index) else { break };
            let beyond = distance + self.track(network, reached).length();
            found.extend(network.successors(reached).filter(|_| beyond < IN_FILE).map(|next| (next, beyond)));
        }
        found
    }

    /// Gives a test of two distances, on one course and on another: whether one car is just behind the other there.
    fn in_file(&self, network: &Network, course: Course, other: Course) -> impl Fn(f64, f64) -> bool {
        let from_start = |first: Course, second: Course| {
            let gaps = self.close_after(network, first).iter().filter(|(each, _)| *each == second);
            gaps.map(|(_, distance)| *distance).fold(f64::MAX, f64::min) + self.track(network, first).length()
        };
        let (ahead, behind) = (from_start(course, other), from_start(other, course));
        move |own, theirs| {
            (ahead + theirs - own).min(behind + own - theirs) < IN_FILE
                || (other == course && (own - theirs).abs() < IN_FILE)
        }
    }

    /// Whether a car that stands at a distance, or just ahead of it, is in a conflict. It stops at the first that it
    /// finds, so it is far quicker than [`Self::conflicts`] where many lanes overlap.
    pub fn is_contested(&self, network: &Network, course: Course, distance: f64) -> bool {
        let own = self.footprints(network, course);
        let ahead = own[own.partition_point(|place| place.distance < distance)..].iter();
        ahead.take_while(|place| place.distance <= distance + TOUCHING).any(|here| {
            self.near(network, [here.position]).any(|other| {
                let is_in_file = self.in_file(network, course, other);
                Footprint::near(self.footprints(network, other), here.position)
                    .any(|there| here.touches(there) && !is_in_file(here.distance, there.distance))
            })
        })
    }

    fn find_conflicts(&self, network: &Network, course: Course) -> Vec<Conflict> {
        let own = self.footprints(network, course);
        let siblings = network.predecessors(course).flat_map(|before| self.close_after(network, before));
        let siblings: Vec<_> = siblings.map(|(sibling, _)| *sibling).collect();
        let mut conflicts = Vec::new();
        for other in self.near(network, own.iter().map(|place| place.position)) {
            let is_in_file = self.in_file(network, course, other);
            let is_sibling = other != course && siblings.contains(&other);
            for overlap in Overlap::all(own, self.footprints(network, other), is_in_file) {
                let is_fork = is_sibling && overlap.own[0] < 0.0;
                conflicts.push(Conflict { other, overlap: if is_fork { overlap.forked() } else { overlap }, is_fork });
            }
        }
        conflicts
    }
}

/// The map, with what has been worked out of it.
#[derive(Clone, Copy)]
pub struct Town<'a> {
    pub network: &'a Network,
    pub streets: &'a Streets,
}

impl<'a> Town<'a> {
    pub fn track(self, course: Course) -> &'a Track {
        self.streets.track(self.network, course)
    }

    pub fn conflicts(self, course: Course) -> &'a [Conflict] {
        self.streets.conflicts(self.network, course)
    }

    pub fn halts(self, course: Course) -> &'a [Halt] {
        self.streets.halts(self.network, course)
    }
}
