//! Finds where a car on one centreline would touch a car on another. It uses only geometry, so it works for every
//! format.

use glam::{DVec2, DVec3};

use crate::{
    centreline::Centreline,
    limits::{HALF_LENGTH, HALF_WHEELBASE, HALF_WIDTH},
};

/// Footprints are this far apart along a centreline.
const SAMPLE_SPACING: f64 = 0.8;
const MAX_PLACES: f64 = 20_000.0;
/// This many places are tried one by one, without halving them again.
const SHORTEST_RUN: usize = 8;
/// This is half a car with a margin, which also covers the gap between two footprints on a straight. Lanes of 2 m allow
/// no more.
const REACH: DVec2 = DVec2::new(HALF_LENGTH + 0.55, HALF_WIDTH + 0.05);
/// In a bend a car's corners swing out between two footprints, by up to this much more.
const MAX_SWING: f64 = 0.15;
/// Two cars whose middles are further apart cannot touch.
pub const TOUCHING: f64 = 6.0;
/// Roads further apart in height pass over one another.
const HEADROOM: f64 = 2.5;
/// Cars this close along one way are left to car-following, and are not in conflict.
pub const FOLLOWING_DISTANCE: f64 = 9.0;

#[derive(Clone, Copy)]
pub struct Footprint {
    pub distance: f64,
    pub position: DVec3,
    direction: DVec2,
    /// This is half the length and half the width.
    reach: DVec2,
}

impl Footprint {
    /// `kinks` are the sharpest angles at which other centrelines join its ends. A car swings out over those.
    pub fn all_along(centreline: &Centreline, kinks: [f64; 2]) -> Vec<Self> {
        let count = (centreline.length() / SAMPLE_SPACING).ceil().clamp(1.0, MAX_PLACES);
        let place = |index: usize| {
            let distance = centreline.length() * index as f64 / count;
            let swing = |kink: f64, from_end: f64| kink / 2.0 * (1.0 - from_end / (2.0 * HALF_WHEELBASE)).max(0.0);
            let swing = swing(kinks[0], distance) + swing(kinks[1], centreline.length() - distance);
            let reach = REACH + DVec2::Y * HALF_LENGTH * swing.min(1.0);
            Self {
                distance,
                position: centreline.at(distance).position,
                direction: centreline.direction(distance),
                reach,
            }
        };
        let mut all: Vec<_> = (0..=count as usize).map(place).collect();
        for index in 0..all.len() {
            let around = &all[index.saturating_sub(1)..all.len().min(index + 2)];
            let turn = around.iter().map(|other| other.direction.distance(all[index].direction)).fold(0.0, f64::max);
            all[index].reach.y += (HALF_LENGTH * turn).min(MAX_SWING);
        }
        all
    }

    pub fn touches(&self, other: &Self) -> bool {
        let offset = other.position - self.position;
        let turn = DVec2::new(self.direction.dot(other.direction), self.direction.perp_dot(other.direction)).abs();
        let is_within = |own: &Self, other: &Self| {
            let reach = own.reach + DVec2::new(turn.dot(other.reach), turn.y * other.reach.x + turn.x * other.reach.y);
            own.direction.dot(offset.truncate()).abs() < reach.x
                && own.direction.perp_dot(offset.truncate()).abs() < reach.y
        };
        offset.z.abs() < HEADROOM && is_within(self, other) && is_within(other, self)
    }

    /// Returns whether a point is under the footprint, or within a margin of it.
    pub fn covers(&self, point: DVec3, margin: f64) -> bool {
        let (offset, reach) = (point - self.position, self.reach + margin);
        offset.z.abs() < HEADROOM
            && self.direction.dot(offset.truncate()).abs() < reach.x
            && self.direction.perp_dot(offset.truncate()).abs() < reach.y
    }

    /// Returns the footprints of a centreline that may touch a car at a point. It skips the rest in large steps.
    pub fn near(all: &[Self], point: DVec3) -> impl Iterator<Item = &Self> {
        Self::within(all, point, TOUCHING)
    }

    fn within(all: &[Self], point: DVec3, radius: f64) -> impl Iterator<Item = &Self> {
        let (spacing, mut index) = (all[1].distance.max(1e-9), 0);
        std::iter::from_fn(move || {
            loop {
                let place: &Self = all.get(index)?;
                let squared = place.position.distance_squared(point);
                if squared <= radius * radius {
                    index += 1;
                    return Some(place);
                }
                index = index.saturating_add((((squared.sqrt() - radius) / spacing) as usize).max(1));
            }
        })
    }

    /// Returns the footprints that may touch a car on another centreline, in order. Halves that are far from it are
    /// skipped.
    fn near_centreline<'a>(some: &'a [Self], other: &[Self]) -> impl Iterator<Item = &'a Self> {
        let mut pending = vec![some];
        let next_run = move || {
            loop {
                let run: &[Self] = pending.pop()?;
                let (first, second) = run.split_at(run.len() / 2);
                let radius = TOUCHING + second[0].distance - run[0].distance;
                if Self::within(other, second[0].position, radius).next().is_none() {
                    continue;
                } else if run.len() <= SHORTEST_RUN {
                    return Some(run);
                }
                pending.extend([second, first]);
            }
        };
        std::iter::from_fn(next_run).flatten()
    }
}

/// One place where two centrelines are too close. Distances are those of a car's middle.
pub struct Overlap {
    pub own: [f64; 2],
    pub theirs: [f64; 2],
    /// Each entry is a distance on the other centreline, in order, and how far a car may go without touching one that
    /// is there or further on.
    frontier: Vec<[f64; 2]>,
}

impl Overlap {
    /// `is_following` takes a distance on each centreline, and says whether one car is just behind the other.
    pub fn all(own: &[Footprint], theirs: &[Footprint], is_following: impl Fn(f64, f64) -> bool) -> Vec<Self> {
        let mut overlaps: Vec<Self> = Vec::new();
        for there in Footprint::near_centreline(theirs, own) {
            let near = Footprint::near(own, there.position);
            let mut touching = near.filter(|here| here.touches(there) && !is_following(here.distance, there.distance));
            let Some(first) = touching.next().map(|here| here.distance) else { continue };
            let last = touching.last().map_or(first, |here| here.distance);
            match overlaps.last_mut().filter(|overlap| there.distance - overlap.theirs[1] < TOUCHING) {
                Some(overlap) => {
                    overlap.own = [overlap.own[0].min(first), overlap.own[1].max(last)];
                    overlap.theirs[1] = there.distance;
                    overlap.frontier.push([there.distance, first]);
                }
                None => overlaps.push(Self {
                    own: [first, last],
                    theirs: [there.distance; 2],
                    frontier: vec![[there.distance, first]],
                }),
            }
        }
        overlaps.into_iter().map(Self::settled).collect()
    }

    /// Widens the overlap to the untested places next to it.
    fn settled(mut self) -> Self {
        let mut least = f64::MAX;
        for [_, free] in self.frontier.iter_mut().rev() {
            least = least.min(*free - SAMPLE_SPACING / 2.0);
            *free = least;
        }
        let widened = |[from, to]: [f64; 2]| [from - SAMPLE_SPACING / 2.0, to + SAMPLE_SPACING / 2.0];
        Self { own: widened(self.own), theirs: widened(self.theirs), ..self }
    }

    /// Adapts the overlap to a fork. While the other car covers the fork, a car must stay a car's length short of it.
    pub fn forked(mut self) -> Self {
        self.frontier.iter_mut().filter(|[_, free]| *free < 0.0).for_each(|[_, free]| *free = -TOUCHING);
        self
    }

    pub fn frontier(&self, their_distance: f64) -> f64 {
        self.frontier[self.frontier.partition_point(|[at, _]| *at <= their_distance).saturating_sub(1)][1]
    }
}
