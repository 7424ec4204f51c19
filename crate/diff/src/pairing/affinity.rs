//! Tells apart lanes that coincide, as the ways through a junction do until they fork.

use std::collections::HashMap;

use roadlens_network::{LaneId, Network};

use super::Pair;
use crate::{NEW, OLD, comparison::Comparison};

/// Fractions and metres are compared in steps of this size, so that rounding errors do not decide.
const STEP: f64 = 1e-6;

/// Numbers the roads, and after them the lanes, since a lane that has no road stands for itself.
fn road_of(network: &Network, lane: LaneId) -> usize {
    network[lane].road.map_or(network.roads.len() + lane.index(), |road| road.index())
}

/// How much of each old road lies on each new one.
pub struct Affinity<'a> {
    networks: [&'a Network; 2],
    /// Each road of each side has the sum of its lanes' lengths.
    lengths: [Vec<f64>; 2],
    common_lengths: HashMap<[usize; 2], f64>,
}

impl<'a> Affinity<'a> {
    pub fn new<'b>(comparison: &Comparison<'a>, pairs: impl Iterator<Item = &'b Pair>) -> Self {
        let networks = comparison.networks.map(|network| &**network);
        let lengths = networks.map(|network| {
            let mut lengths = vec![0.0; network.roads.len() + network.lanes.len()];
            network.lane_ids().for_each(|lane| lengths[road_of(network, lane)] += network[lane].length());
            lengths
        });
        let mut affinity = Self { networks, lengths, common_lengths: HashMap::new() };
        pairs.for_each(|pair| *affinity.common_lengths.entry(affinity.roads(pair)).or_default() += pair.length(OLD));
        affinity
    }

    fn roads(&self, pair: &Pair) -> [usize; 2] {
        [OLD, NEW].map(|side| road_of(self.networks[side], pair.lanes[side]))
    }

    /// The likeliest pair has the least rank.
    pub fn rank(&self, pair: &Pair) -> [u32; 3] {
        let steps = |value: f64| (value / STEP).round() as u32;
        // A short section may coincide with the next one, which starts a little later.
        let shift = (pair.range(OLD)[0] - pair.range(NEW)[0]).abs();
        [steps(self.fraction_apart(pair)), self.disagreements(pair), steps(shift)]
    }

    /// Gives the fraction of a pair's two roads that they do not have in common.
    fn fraction_apart(&self, pair: &Pair) -> f64 {
        let roads @ [old, new] = self.roads(pair);
        1.0 - 2.0 * self.common_lengths[&roads] / (self.lengths[OLD][old] + self.lengths[NEW][new])
    }

    /// Counts the tags and links that differ, since two lanelets may coincide from end to end.
    fn disagreements(&self, pair: &Pair) -> u32 {
        let [old, new] = [OLD, NEW].map(|side| &self.networks[side][pair.lanes[side]]);
        let tags = old.details.tags.iter().filter(|tag| !new.details.tags.contains(tag)).count();
        let links = |end: usize| old.links[end].len().abs_diff(new.links[end ^ usize::from(pair.is_reversed)].len());
        (tags + links(0) + links(1)) as u32
    }
}
