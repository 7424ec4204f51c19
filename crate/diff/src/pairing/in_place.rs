//! Finds the lanes that have stayed as they were, without sampling them. Most lanes of two versions are such.

use glam::DVec3;
use roadlens_network::LaneId;
use roadlens_source::parallel;
use rstar::{RTree, primitives::GeomWithData};

use super::Pair;
use crate::{NEW, OLD, comparison::Comparison};

/// A cubic or an arc that agrees with another at the ends of this many parts agrees between them too.
const MIN_PARTS: usize = 3;
const MAX_PARTS: usize = 1000;
const LONGEST_PART: f64 = 20.0;
/// This is far more lanes than coincide in any real map.
const MAX_COINCIDING: usize = 16;

/// A lane's edges at the ends of [`MIN_PARTS`] equal parts. For most lanes, nothing more needs comparing.
struct Sketch {
    rows: [[DVec3; 2]; MIN_PARTS + 1],
    /// These are the places inside the lane where a record starts.
    breaks: Vec<f64>,
}

impl Sketch {
    fn new(comparison: &Comparison, side: usize, lane: LaneId) -> Self {
        let network = comparison.networks[side];
        let ([start, end], mut breaks) = (network[lane].range, network.breaks(lane));
        breaks.retain(|s| start < *s && *s < end);
        let at =
            |part: usize| if part == MIN_PARTS { end } else { start + (end - start) * part as f64 / MIN_PARTS as f64 };
        Self { rows: std::array::from_fn(|part| comparison.edges(side, lane, at(part))), breaks }
    }

    fn middle(&self) -> [f64; 3] {
        (self.rows.as_flattened().iter().sum::<DVec3>() / self.rows.as_flattened().len() as f64).to_array()
    }

    fn agrees(&self, other: &Self, is_reversed: bool, allowed: f64) -> bool {
        let [own, other] = [self, other].map(|sketch| sketch.rows.as_flattened());
        let opposite = |at: usize| other[if is_reversed { other.len() - 1 - at } else { at }];
        own.iter().enumerate().all(|(at, point)| point.distance_squared(opposite(at)) <= allowed * allowed)
    }
}

/// Compares what the sketches of two lanes leave out.
fn agrees_between(comparison: &Comparison, pair: &Pair, sketches: [&Sketch; 2], allowed: f64) -> bool {
    let has_curves = [OLD, NEW].into_iter().any(|side| {
        let network = comparison.networks[side];
        network[network[pair.lanes[side]].parts[0].0].is_sampled()
    });
    let parts = |length: f64| match has_curves {
        true => ((length / LONGEST_PART).ceil() as usize).clamp(MIN_PARTS, MAX_PARTS),
        false => 1,
    };
    if sketches.iter().all(|sketch| sketch.breaks.is_empty()) && parts(pair.length(OLD)) <= MIN_PARTS {
        return true;
    }
    let agrees_at = |s: f64| {
        let mut other = comparison.edges(NEW, pair.lanes[NEW], pair.across(OLD, s));
        other.rotate_left(pair.is_reversed.into());
        comparison.edges(OLD, pair.lanes[OLD], s).iter().zip(other).all(|(a, b)| a.distance(b) <= allowed)
    };
    let others = sketches[NEW].breaks.iter().map(|s| pair.across(NEW, *s));
    let mut breaks = Vec::from_iter(sketches[OLD].breaks.iter().copied().chain(others).chain(pair.range(OLD)));
    breaks.sort_unstable_by(f64::total_cmp);
    breaks.dedup_by(|a, b| *a - *b < 1e-9);
    breaks.windows(2).all(|ends| {
        let (length, parts) = (ends[1] - ends[0], parts(ends[1] - ends[0]));
        (1..=parts).all(|part| agrees_at(ends[0] + length * part as f64 / parts as f64))
    })
}

/// The pairs are in the order of their old lanes. Slivers have none.
pub fn pairs(comparison: &Comparison) -> Vec<Pair> {
    let (allowed, networks) = (comparison.tolerance / 2.0, comparison.networks);
    let [old, new] = [OLD, NEW]
        .map(|side| Vec::from_iter(networks[side].lane_ids().filter(|lane| !comparison.is_sliver(side, *lane))));
    let sketches = parallel::map(&new, |lane| Sketch::new(comparison, NEW, *lane));
    let tree =
        RTree::bulk_load(sketches.iter().enumerate().map(|(at, it)| GeomWithData::new(it.middle(), at)).collect());
    let of_lane = |&lane: &LaneId| -> Vec<_> {
        let own = Sketch::new(comparison, OLD, lane);
        let is_as_long =
            |at: &usize| (networks[OLD][lane].length() - networks[NEW][new[*at]].length()).abs() <= allowed;
        let near = tree.locate_within_distance(own.middle(), allowed * allowed).map(|leaf| leaf.data);
        let mut others: Vec<_> = near.take(MAX_COINCIDING).collect();
        if others.len() == MAX_COINCIDING {
            let named = networks[NEW].find_directed_lane(&networks[OLD][lane].name);
            others.extend(named.and_then(|named| new.binary_search(&named.lane).ok()));
        }
        let pair = |at: usize| {
            let (other, sketch) = (new[at], &sketches[at]);
            let is_reversed =
                [false, true].into_iter().find(|is_reversed| own.agrees(sketch, *is_reversed, allowed))?;
            let pair = Pair::whole(comparison, [lane, other], is_reversed, (0.0, DVec3::ZERO));
            agrees_between(comparison, &pair, [&own, sketch], allowed).then_some(pair)
        };
        roadlens_geometry::distinct(others).into_iter().filter(is_as_long).filter_map(pair).collect()
    };
    parallel::map(&old, of_lane).into_iter().flatten().collect()
}
