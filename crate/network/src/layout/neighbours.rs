//! Gives one bound to lanes that cars change between, where each has an edge of its own, as in Apollo.

use std::collections::BTreeSet;

use glam::DVec3;
use roadlens_geometry::pair_up;

use super::{Layout, merging::MIN_LENGTH};
use crate::{LaneId, Network, Side};

/// Edges become one if they are nowhere further apart. Each then moves by half of it.
const MAX_APART: f64 = 1.5;

impl Layout {
    /// Gives the stretch of the next lane that lies beside the middle of one.
    fn abreast(&self, network: &Network, stretch: usize, edge: Side) -> Option<usize> {
        let (own, sample) = (self.stretches[stretch].lane, self.stretches[stretch].sample);
        let from = network.directed_lane(own);
        let other = network.neighbour(from, from.side(edge)).filter(|to| to.entry == from.entry)?.lane;
        let fraction = (sample - network[own].range[0]) / network[own].length();
        let (s, theirs) = (network[other].range[0] + fraction * network[other].length(), self.of_lane(other));
        let found = theirs.start + self.stretches[theirs.clone()].partition_point(|each| each.range[1] < s);
        (network[own].parts[0].0 != network[other].parts[0].0 && theirs.contains(&found)).then_some(found)
    }

    /// Puts one bound midway between a right and a left stretch, if it can. Tells how far their edges have moved.
    fn share(&mut self, network: &Network, pair: [usize; 2]) -> Option<f64> {
        let [right, left] = pair.map(|stretch| &self.stretches[stretch]);
        let [kept, gone] = [right.bounds[Side::Left as usize], left.bounds[Side::Right as usize]];
        let is_free = |bound: usize| self.bounds[bound].lanes.contains(&None);
        // A shorter stretch may shrink to nothing, and would take the bound with it.
        if !is_free(kept) || !is_free(gone) || right.length().min(left.length()) < MIN_LENGTH {
            return None;
        }
        let (lanes, samples) = ([right.lane, left.lane], [right.sample, left.sample]);
        [kept, gone].into_iter().for_each(|bound| self.bounds[bound].unfold());
        let [kept_bound, gone_bound] = self.bounds.get_disjoint_mut([kept, gone]).ok()?;
        let rows = pair_up([&kept_bound.points, &gone_bound.points]).into_iter();
        let rows: Vec<[DVec3; 2]> = rows.map(|row| row.map(|each| each.point)).collect();
        let apart = rows.iter().map(|[a, b]| a.distance(*b)).fold(0.0, f64::max);
        if apart > MAX_APART {
            return None;
        }
        kept_bound.points = rows.into_iter().map(|[a, b]| a.midpoint(b)).collect();
        kept_bound.shift = kept_bound.shift.max(gone_bound.shift) + apart / 2.0;
        kept_bound.lanes = lanes.map(Some);
        kept_bound.crossings = network.crossings(lanes, samples);
        if kept_bound.lines.is_empty() {
            kept_bound.lines = std::mem::take(&mut gone_bound.lines);
        }
        self.stretches[pair[1]].bounds[Side::Right as usize] = kept;
        Some(apart / 2.0)
    }

    /// Gives the lanes that have an edge moved by over `tolerance` for it.
    pub(super) fn share_between_neighbours(&mut self, network: &Network, tolerance: f64) -> BTreeSet<LaneId> {
        let mut moved = BTreeSet::new();
        for own in 0..self.stretches.len() {
            for edge in Side::BOTH {
                let Some(other) = self.abreast(network, own, edge) else { continue };
                let pair = if edge == Side::Left { [own, other] } else { [other, own] };
                if self.share(network, pair).is_some_and(|distance| distance > tolerance) {
                    moved.extend(pair.map(|stretch| self.stretches[stretch].lane));
                }
            }
        }
        moved
    }
}
