//! Finds the lanes that have stayed as they were, without sampling them. Most lanes of two versions are such.

use glam::DVec3;
use roadlens_network::LaneId;
use roadlens_source::parallel;
use rstar::{RTree, primitives::GeomWithData};

use super::Pair;
use crate::{NEW, OLD, comparison::Comparison};

/// A cubic or an arc that agrees with another at the ends of this many parts agrees between them too.
const MIN_PARTS: f64 = 3.0;
const MAX_PARTS: f64 = 1000.0;
const LONGEST_PART: f64 = 20.0;
/// This is far more lanes than coincide in any real map.
const MAX_COINCIDING: usize = 16;

fn agrees(comparison: &Comparison, pair: &Pair) -> bool {
    let allowed = comparison.tolerance / 2.0;
    let agrees_at = |s: f64| {
        let mut other = comparison.edges(NEW, pair.lanes[NEW], pair.across(OLD, s));
        other.rotate_left(pair.is_reversed.into());
        comparison.edges(OLD, pair.lanes[OLD], s).iter().zip(other).all(|(a, b)| a.distance(b) <= allowed)
    };
    if (pair.length(OLD) - pair.length(NEW)).abs() > allowed || !pair.range(OLD).into_iter().all(agrees_at) {
        return false;
    }
    let [mut breaks, others] = [OLD, NEW].map(|side| comparison.networks[side].breaks(pair.lanes[side]));
    breaks.extend(others.into_iter().map(|s| pair.across(NEW, s)));
    breaks.sort_unstable_by(f64::total_cmp);
    breaks.dedup_by(|a, b| *a - *b < 1e-9);
    let has_curves = [OLD, NEW].into_iter().any(|side| {
        let network = comparison.networks[side];
        network[network[pair.lanes[side]].parts[0].0].is_sampled()
    });
    breaks.windows(2).all(|ends| {
        let length = ends[1] - ends[0];
        let parts = if has_curves { (length / LONGEST_PART).ceil().clamp(MIN_PARTS, MAX_PARTS) } else { 1.0 };
        (1..=parts as usize).all(|part| agrees_at(ends[0] + length * part as f64 / parts))
    })
}

pub fn pairs(comparison: &Comparison) -> Vec<Pair> {
    let middle = |side: usize, lane: LaneId| {
        let network = comparison.networks[side];
        comparison.placed(side, network.centre(lane, network[lane].middle())).to_array()
    };
    let [old, new] = comparison.networks.map(|network| network.lane_ids().collect::<Vec<_>>());
    let tree = RTree::bulk_load(parallel::map(&new, |lane| GeomWithData::new(middle(NEW, *lane), *lane)));
    let of_lane = |lane: &LaneId| -> Vec<_> {
        let near = tree.locate_within_distance(middle(OLD, *lane), comparison.tolerance.powi(2));
        let named = comparison.networks[NEW].find_directed_lane(&comparison.networks[OLD][*lane].name);
        let others = near.take(MAX_COINCIDING).map(|leaf| leaf.data).chain(named.map(|named| named.lane));
        let pair = |other| {
            let ways = [false, true].into_iter();
            ways.map(|is_reversed| Pair::whole(comparison, [*lane, other], is_reversed, (0.0, DVec3::ZERO)))
                .find(|pair| agrees(comparison, pair))
        };
        roadlens_geometry::distinct(others).into_iter().filter_map(pair).collect()
    };
    parallel::map(&old, of_lane).into_iter().flatten().collect()
}
