//! Finds which stretch of a new lane each stretch of an old lane has become.

mod affinity;
mod in_place;
mod overlaps;
mod sampled_lane;

use std::collections::{BTreeSet, HashSet};

use glam::DVec3;
use roadlens_geometry::sort_by_number;
use roadlens_network::{End, LaneId};
use roadlens_source::parallel;

use self::{affinity::Affinity, sampled_lane::SampledLane};
use crate::{
    NEW, OLD,
    comparison::Comparison,
    polylines::{Polylines, further},
};

/// Lanes of one name are the same lane if they are this near, or if their lengths differ by under this fraction.
const NAME_REACH: f64 = 10.0;
const SAME_LENGTH: f64 = 0.02;

/// A stretch of an old lane, and the stretch of a new lane that it has become.
pub struct Pair {
    pub lanes: [LaneId; 2],
    /// Each tie has the s of one place on both lanes. They are in order of the old s.
    ties: Vec<[f64; 2]>,
    /// The new s falls where the old one rises.
    pub is_reversed: bool,
    /// This is the largest move of an edge, and where it is.
    pub largest_move: (f64, DVec3),
    /// Lanes that coincide make a pair each with each. Of those pairs, only one for each stretch is primary.
    pub is_primary: bool,
}

impl Pair {
    fn whole(comparison: &Comparison, lanes: [LaneId; 2], is_reversed: bool, largest_move: (f64, DVec3)) -> Self {
        let [[start, end], [first, last]] = [OLD, NEW].map(|side| comparison.networks[side][lanes[side]].range);
        let ties = if is_reversed { vec![[start, last], [end, first]] } else { vec![[start, first], [end, last]] };
        Self { lanes, ties, is_reversed, largest_move, is_primary: false }
    }

    pub fn range(&self, side: usize) -> [f64; 2] {
        let [a, b] = [self.ties[0][side], self.ties[self.ties.len() - 1][side]];
        [a.min(b), a.max(b)]
    }

    pub fn length(&self, side: usize) -> f64 {
        self.range(side)[1] - self.range(side)[0]
    }

    /// Gives the s on the other lane for an s on one side's.
    pub fn across(&self, side: usize, s: f64) -> f64 {
        let is_falling = side == NEW && self.is_reversed;
        let next = self.ties.partition_point(|tie| (tie[side] < s) != is_falling).clamp(1, self.ties.len() - 1);
        let [from, to] = [self.ties[next - 1], self.ties[next]];
        let fraction = if to[side] == from[side] { 0.0 } else { (s - from[side]) / (to[side] - from[side]) };
        from[1 - side] + (to[1 - side] - from[1 - side]) * fraction.clamp(0.0, 1.0)
    }

    /// Gives the end of the other lane that lies the same way.
    pub fn end_across(&self, end: End) -> End {
        if self.is_reversed { end.opposite() } else { end }
    }

    fn common_length(&self, other: &Self, side: usize) -> f64 {
        let [own, other] = [self, other].map(|pair| pair.range(side));
        (own[1].min(other[1]) - own[0].max(other[0])).max(0.0)
    }
}

pub struct Pairing {
    pub pairs: Vec<Pair>,
    /// Each lane of each side has the indices of its pairs.
    by_lane: [Vec<Vec<usize>>; 2],
    /// Most lanes that have stayed have also kept their names.
    pub trusts_names: bool,
}

impl Pairing {
    pub fn new(comparison: &Comparison) -> Self {
        let (networks, in_place) = (comparison.networks, in_place::pairs(comparison));
        let by_lane = networks.map(|network| vec![Vec::new(); network.lanes.len()]);
        let staying = in_place.chunk_by(|a, b| a.lanes[OLD] == b.lanes[OLD]).count();
        let named = in_place.iter().filter(|pair| has_one_name(comparison, pair)).count();
        let trusts_names = comparison.has_one_format && 2 * named >= staying;
        let mut pairing = Self { pairs: Vec::new(), by_lane, trusts_names };
        pairing.accept(comparison, in_place);

        let open = [OLD, NEW].map(|side| {
            parallel::map(&pairing.open_lanes(comparison, side), |lane| SampledLane::new(comparison, side, *lane))
        });
        let mut candidates = overlaps::pairs(comparison, &open);
        if pairing.trusts_names {
            let by_name = by_name(comparison, &open, &candidates);
            candidates.extend(by_name);
        }
        pairing.accept(comparison, candidates);
        for side in [OLD, NEW] {
            open[side].iter().for_each(|lane| pairing.settle(comparison, side, lane.id, &open[1 - side]));
        }
        pairing
    }

    pub fn of_lane(&self, side: usize, lane: LaneId) -> impl Iterator<Item = &Pair> {
        self.by_lane[side][lane.index()].iter().map(|pair| &self.pairs[*pair])
    }

    pub fn primaries(&self) -> impl Iterator<Item = &Pair> {
        self.pairs.iter().filter(|pair| pair.is_primary)
    }

    /// Tells for each lane of one side whether the other side has it too.
    pub fn paired(&self, side: usize) -> Vec<bool> {
        let mut paired = vec![false; self.by_lane[side].len()];
        self.primaries().for_each(|pair| paired[pair.lanes[side].index()] = true);
        paired
    }

    /// Gives a lane's longest primary pair. A lane that is added or removed has none.
    pub fn primary(&self, side: usize, lane: LaneId) -> Option<&Pair> {
        self.of_lane(side, lane).filter(|pair| pair.is_primary).max_by(|a, b| a.length(side).total_cmp(&b.length(side)))
    }

    /// Gives the lanes that have no pair yet, in order. A sliver counts only where it may be cut from one of the others.
    fn open_lanes(&self, comparison: &Comparison, side: usize) -> Vec<LaneId> {
        let (network, paired) = (comparison.networks[side], self.paired(side));
        let mut waiting =
            Vec::from_iter(network.lane_ids().filter(|it| !paired[it.index()] && !comparison.is_sliver(side, *it)));
        let mut open = BTreeSet::from_iter(waiting.iter().copied());
        while let Some(lane) = waiting.pop() {
            let linked = network[lane].links.iter().flatten().map(|end| end.lane);
            waiting.extend(linked.filter(|next| comparison.is_sliver(side, *next) && open.insert(*next)));
        }
        open.into_iter().collect()
    }

    /// Takes the best pairs first. One whose stretches are mostly taken is kept only if its lanes coincide.
    fn accept(&mut self, comparison: &Comparison, mut candidates: Vec<Pair>) {
        let has_moved = |pair: &Pair| comparison.is_move(pair.largest_move.0);
        let affinity = Affinity::new(comparison, self.pairs.iter().chain(&candidates));
        let mut rivals = self.by_lane.each_ref().map(|lanes| vec![0_u32; lanes.len()]);
        candidates
            .iter()
            .for_each(|pair| [OLD, NEW].into_iter().for_each(|side| rivals[side][pair.lanes[side].index()] += 1));
        let is_contested =
            |pair: &mut Pair| [OLD, NEW].into_iter().any(|side| rivals[side][pair.lanes[side].index()] > 1);
        let mut contested: Vec<_> = candidates.extract_if(.., is_contested).collect();
        contested.sort_by_cached_key(|pair| {
            let [old, new] = [OLD, NEW].map(|side| &comparison.networks[side][pair.lanes[side]]);
            let is_named = self.trusts_names && has_one_name(comparison, pair);
            let is_turned = pair.end_across(old.entry) != new.entry;
            // Of the lanes that have moved, the nearest comes first.
            let context = (!has_moved(pair)).then(|| affinity.rank(pair));
            let size = if has_moved(pair) { pair.largest_move.0 } else { -pair.length(OLD) };
            (has_moved(pair), !is_named, old.kind != new.kind, is_turned, context, (size * 1e6) as i64)
        });
        for mut pair in candidates.into_iter().chain(contested) {
            pair.is_primary = [OLD, NEW].into_iter().all(|side| {
                let mut taken = self.of_lane(side, pair.lanes[side]).filter(|other| other.is_primary).peekable();
                taken.peek().is_none()
                    || taken.map(|it| it.common_length(&pair, side)).sum::<f64>() < pair.length(side) / 2.0
            });
            if pair.is_primary || !has_moved(&pair) {
                [OLD, NEW]
                    .into_iter()
                    .for_each(|side| self.by_lane[side][pair.lanes[side].index()].push(self.pairs.len()));
                self.pairs.push(pair);
            }
        }
    }

    /// Counts the parts of a lane that are in no pair as a move. If they are most of it, it is added or removed.
    fn settle(&mut self, comparison: &Comparison, side: usize, lane: LaneId, others: &[SampledLane]) {
        let [own, other] = [side, 1 - side].map(|side| comparison.networks[side]);
        let mut ranges: Vec<_> = self.of_lane(side, lane).map(|pair| pair.range(side)).collect();
        sort_by_number(&mut ranges, |range| range[0]);
        let ([mut reached, end], mut gaps) = (own[lane].range, Vec::new());
        for [from, to] in ranges.into_iter().chain([[end; 2]]) {
            gaps.extend((from - reached > comparison.tolerance / 2.0).then_some([reached, from]));
            reached = reached.max(to);
        }
        let probes = |[from, to]: [f64; 2]| [from, from.midpoint(to), to].map(|s| comparison.edges(side, lane, s));
        // Another format may have nothing for a stretch without width.
        gaps.retain(|gap| probes(*gap).iter().any(|[right, left]| comparison.is_move(right.distance(*left))));
        let primaries: Vec<_> =
            self.by_lane[side][lane.index()].iter().copied().filter(|it| self.pairs[*it].is_primary).collect();
        let is_mostly_lost = gaps.iter().map(|[from, to]| to - from).sum::<f64>() > own[lane].length() / 2.0;
        let makes_up_other = |pair: &Pair| pair.length(1 - side) >= other[pair.lanes[1 - side]].length() / 2.0;
        if is_mostly_lost && !primaries.iter().any(|pair| makes_up_other(&self.pairs[*pair])) {
            return primaries.into_iter().for_each(|pair| self.pairs[pair].is_primary = false);
        }
        for gap @ [from, to] in gaps {
            let apart = |pair: &usize| self.pairs[*pair].range(side).map(|s| (s - from.midpoint(to)).abs());
            let nearness = |pair: &usize| apart(pair)[0].min(apart(pair)[1]);
            let Some(&nearest) = primaries.iter().min_by(|a, b| nearness(a).total_cmp(&nearness(b))) else { continue };
            let pair = &mut self.pairs[nearest];
            if let Ok(other) = others.binary_search_by_key(&pair.lanes[1 - side], |other| other.id) {
                let edges = Polylines::new(vec![others[other].edge(0), others[other].edge(1)]);
                pair.largest_move = further(pair.largest_move, edges.furthest(probes(gap).into_iter().flatten()));
            }
        }
    }
}

fn has_one_name(comparison: &Comparison, pair: &Pair) -> bool {
    comparison.networks[OLD][pair.lanes[OLD]].name == comparison.networks[NEW][pair.lanes[NEW]].name
}

/// Pairs lanes of one name that have moved too far apart to be found by their shapes.
fn by_name(comparison: &Comparison, [old, new]: &[Vec<SampledLane>; 2], found: &[Pair]) -> Vec<Pair> {
    let is_found: HashSet<_> = found.iter().map(|pair| pair.lanes).collect();
    let pair = |own: &SampledLane| {
        let lane = &comparison.networks[OLD][own.id];
        let id = comparison.networks[NEW].find_directed_lane(&lane.name)?.lane;
        let (other, other_lane) =
            (&new[new.binary_search_by_key(&id, |it| it.id).ok()?], &comparison.networks[NEW][id]);
        if is_found.contains(&[own.id, id]) || lane.kind != other_lane.kind {
            return None;
        }
        let is_reversed = own.chord().dot(other.chord()) < 0.0 && lane.entry != other_lane.entry;
        let [right, left] = [0, 1].map(|edge| {
            Polylines::new(vec![own.edge(edge)])
                .distance(&Polylines::new(vec![other.edge(edge ^ usize::from(is_reversed))]))
        });
        let is_as_long = (lane.length() - other_lane.length()).abs() <= SAME_LENGTH * lane.length();
        (is_as_long || right.0.max(left.0) <= NAME_REACH)
            .then(|| Pair::whole(comparison, [own.id, id], is_reversed, further(right, left)))
    };
    old.iter().filter_map(pair).collect()
}
