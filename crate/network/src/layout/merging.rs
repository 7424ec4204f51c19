//! Chooses the stretches that become one: a very short one with the next, and those of one way through a junction.

use std::collections::HashMap;

use super::{Layout, RunRules};
use crate::{DirectedLane, Network, Side};

/// A shorter stretch is merged whatever its markings and rules.
pub const MIN_LENGTH: f64 = 1.0;
/// In a junction, a limit that holds for less does not divide a lane. The lower one then holds for all of it.
const MIN_LIMIT_IN_JUNCTION: f64 = 25.0;

/// What is known of stretches that have been merged so far. It is kept up at the first and the last of them.
#[derive(Clone, Copy)]
struct Chain {
    ends: [usize; 2],
    longest: usize,
    length: f64,
}

struct Merger<'a> {
    network: &'a Network,
    layout: &'a Layout,
    /// Each bound has the stretches on its right and left.
    beside: Vec<[Option<usize>; 2]>,
    /// This stretch follows each, where neither has a choice.
    only_next: Vec<Option<usize>>,
    chains: Vec<Chain>,
}

impl Merger<'_> {
    fn directed_lane(&self, stretch: usize) -> DirectedLane {
        self.network.directed_lane(self.layout.stretches[stretch].lane)
    }

    fn bound(&self, stretch: usize, drivers_side: Side) -> usize {
        self.layout.stretches[stretch].bounds[self.directed_lane(stretch).side(drivers_side) as usize]
    }

    /// Tells whether the bound on the driver's side may be crossed outward, and inward.
    fn crossings(&self, stretch: usize, side: Side) -> [bool; 2] {
        let crossings = self.layout.bounds[self.bound(stretch, side)].crossings.unwrap_or_default();
        [side, side.opposite()].map(|toward| crossings[self.directed_lane(stretch).side(toward) as usize])
    }

    /// Gives the joints beside the one after a stretch that must go with it, so that bounds stay shared. Each is named
    /// by the stretch before it. There is no answer where one of them cannot go.
    fn tied(&self, first: usize) -> Option<Vec<usize>> {
        let pair = [first, self.only_next[first]?];
        let is_in_junction = self.network[self.directed_lane(first).lane].junction.is_some();
        let mut tied = Vec::new();
        for side in Side::BOTH {
            if is_in_junction && pair.iter().all(|stretch| self.crossings(*stretch, side) == [false; 2]) {
                continue;
            }
            match pair.map(|own| self.beside[self.bound(own, side)][self.directed_lane(own).side(side) as usize]) {
                [None, None] => {}
                [Some(a), Some(b)] if self.only_next[a] == Some(b) => tied.push(a),
                [Some(a), Some(b)] if self.only_next[b] == Some(a) => tied.push(b),
                _ => return None,
            }
        }
        Some(tied)
    }

    /// Groups the joints that can go into those that go together or not at all.
    fn groups(&self) -> Vec<Vec<[usize; 2]>> {
        let (mut groups, mut is_seen) = (Vec::new(), vec![false; self.only_next.len()]);
        for start in 0..self.only_next.len() {
            let (mut open, mut group, mut is_possible) = (vec![start], Vec::new(), true);
            while let Some(first) = open.pop() {
                if !std::mem::replace(&mut is_seen[first], true) {
                    let tied = self.tied(first);
                    is_possible &= tied.is_some();
                    open.extend(tied.into_iter().flatten());
                    group.extend(self.only_next[first].map(|next| [first, next]));
                } else if !group.iter().any(|[own, _]| *own == first) {
                    is_possible = false;
                }
            }
            groups.extend(is_possible.then_some(group));
        }
        groups
    }

    fn should_merge(&self, pair: [usize; 2]) -> bool {
        let chains = pair.map(|stretch| self.chains[stretch]);
        let [a, b] = chains.map(|chain| &self.layout.stretches[chain.longest]);
        let [lane, other] = [a, b].map(|stretch| &self.network[stretch.lane]);
        let [rules, others] = [a, b].map(|stretch| RunRules::at(self.network, stretch.lane, stretch.sample));
        let shorter = chains[0].length.min(chains[1].length);
        let is_one_way_through = || {
            let crossings = chains.map(|chain| Side::BOTH.map(|side| self.crossings(chain.longest, side)));
            lane.junction.is_some()
                && crossings[0] == crossings[1]
                && (rules.has_same_limits(&others) || shorter < MIN_LIMIT_IN_JUNCTION)
        };
        chains[0].ends != chains[1].ends
            && (lane.junction, lane.kind, rules.users, rules.two_way)
                == (other.junction, other.kind, others.users, others.two_way)
            && (shorter < MIN_LENGTH || is_one_way_through())
    }

    fn merge(&mut self, pair: [usize; 2]) {
        let [a, b] = pair.map(|stretch| self.chains[stretch]);
        let length = |chain: Chain| self.layout.stretches[chain.longest].length();
        let longest = if length(a) < length(b) { b.longest } else { a.longest };
        let chain = Chain { ends: [a.ends[0], b.ends[1]], longest, length: a.length + b.length };
        chain.ends.into_iter().for_each(|end| self.chains[end] = chain);
    }
}

impl Layout {
    /// Gives every stretch that has not shrunk to nothing, in chains in the order of travel. Its ends must have been
    /// joined.
    pub(super) fn chains(&self, network: &Network, is_gone: &[bool]) -> Vec<Vec<usize>> {
        let kept = || self.stretches.iter().enumerate().filter(|(index, _)| !is_gone[*index]);
        let (mut beside, mut joints) = (vec![[None; 2]; self.bounds.len()], HashMap::<_, [Vec<usize>; 2]>::new());
        for (index, stretch) in kept() {
            for side in Side::BOTH {
                beside[stretch.bounds[side as usize]][side.opposite() as usize] = Some(index);
            }
            let entry = network[stretch.lane].entry;
            let [left, right] = self.knots((index, entry));
            joints.entry(self.knots((index, entry.opposite()))).or_default()[0].push(index);
            joints.entry([right, left]).or_default()[1].push(index);
        }
        let mut only_next = vec![None; self.stretches.len()];
        for (&[right, left], [before, after]) in &joints {
            if let ([before], [after], false) = (&before[..], &after[..], joints.contains_key(&[left, right])) {
                only_next[*before] = Some(*after);
            }
        }
        let alone = |(index, stretch): (usize, &super::Stretch)| Chain {
            ends: [index; 2],
            longest: index,
            length: stretch.length(),
        };
        let chains = self.stretches.iter().enumerate().map(alone).collect();
        let mut merger = Merger { network, layout: self, beside, only_next, chains };
        let mut next = vec![None; self.stretches.len()];
        for group in merger.groups() {
            if group.iter().all(|pair| merger.should_merge(*pair)) {
                for pair in group {
                    // Two joints of one group may be the last of a ring.
                    if merger.chains[pair[0]].ends != merger.chains[pair[1]].ends {
                        merger.merge(pair);
                        next[pair[0]] = Some(pair[1]);
                    }
                }
            }
        }
        let mut is_first = vec![true; next.len()];
        next.iter().flatten().for_each(|later| is_first[*later] = false);
        let firsts = kept().map(|(index, _)| index).filter(|index| is_first[*index]);
        firsts.map(|first| std::iter::successors(Some(first), |stretch| next[*stretch]).collect()).collect()
    }
}
