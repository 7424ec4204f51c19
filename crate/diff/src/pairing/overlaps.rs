//! Finds the stretches along which an old and a new lane run together, however the lanes are cut.

use std::collections::BTreeMap;

use glam::DVec3;
use roadlens_geometry::{polyline, sort_by_number};
use roadlens_source::parallel;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::{
    Pair,
    sampled_lane::{Row, SPACING, SampledLane},
};
use crate::{NEW, OLD, comparison::Comparison, polylines::further};

/// A lane that has moved further is known only by its name.
const REACH: f64 = 2.5;
/// This is the cosine of the widest angle between lanes that run together.
const SAME_WAY: f64 = 0.7;
/// A stretch must come this near to an end of one of its lanes, at each of its own ends. Lanes that fork do not.
const END_REACH: f64 = 0.5;
const PIECES_PER_LEAF: usize = 8;
/// This is far more than any real map has around one point.
const MAX_LEAVES: usize = 256;

/// A leaf has the index of its lane, and of its first piece.
type Tree = RTree<GeomWithData<Rectangle<[f64; 2]>, [usize; 2]>>;

/// A row of one side's lane, and the piece of the other lane that it lies beside.
struct Tie {
    s: [f64; 2],
    side: usize,
    row: usize,
    piece: usize,
}

/// Ties are gathered by the indices of their lanes, and by whether those run against each other.
type Key = ([usize; 2], bool);

fn tree(lanes: &[SampledLane]) -> Tree {
    let leaves = lanes.iter().enumerate().flat_map(|(index, SampledLane { rows, .. })| {
        (0..rows.len() - 1).step_by(PIECES_PER_LEAF).map(move |first| {
            let centres: Vec<_> = rows[first..].iter().take(PIECES_PER_LEAF + 1).map(Row::centre).collect();
            let [min, max] = polyline::bounds(&centres);
            GeomWithData::new(Rectangle::from_corners(min.to_array(), max.to_array()), [index, first])
        })
    });
    RTree::bulk_load(leaves.collect())
}

/// Gives the nearest piece of each lane that is within reach of a point, with the foot on it.
fn beside(tree: &Tree, lanes: &[SampledLane], point: DVec3) -> BTreeMap<usize, (usize, DVec3)> {
    let around = AABB::from_corners((point.truncate() - REACH).to_array(), (point.truncate() + REACH).to_array());
    let mut nearest = BTreeMap::<_, (usize, DVec3)>::new();
    for [lane, first] in tree.locate_in_envelope_intersecting(around).take(MAX_LEAVES).map(|leaf| leaf.data) {
        for (piece, ends) in lanes[lane].rows.windows(2).enumerate().skip(first).take(PIECES_PER_LEAF) {
            let foot = polyline::foot([ends[0].centre(), ends[1].centre()], point);
            let distance = foot.distance(point);
            if distance <= REACH && nearest.get(&lane).is_none_or(|(_, known)| distance < known.distance(point)) {
                nearest.insert(lane, (piece, foot));
            }
        }
    }
    nearest
}

fn ties(comparison: &Comparison, lanes: &[Vec<SampledLane>; 2], side: usize) -> Vec<Vec<(Key, Tie)>> {
    let (others, tree) = (&lanes[1 - side], &tree(&lanes[1 - side]));
    let of_lane = |index: &usize| {
        let (own, mut ties) = (&lanes[side][*index], Vec::new());
        for (row, at) in own.rows.iter().enumerate() {
            for (lane, (piece, foot)) in beside(tree, others, at.centre()) {
                let (other, [from, to]) = (&others[lane], [piece, piece + 1].map(|row| others[lane].rows[row]));
                let cosine = own.direction(row).dot(other.direction(piece));
                if cosine.abs() < SAME_WAY
                    || other.overshoot(piece, at.centre(), Row::centre) > comparison.tolerance / 2.0
                {
                    continue;
                }
                let fraction =
                    foot.distance(from.centre()) / to.centre().distance(from.centre()).max(f64::MIN_POSITIVE);
                let (mut s, mut key) = ([at.s, from.s + (to.s - from.s) * fraction], [*index, lane]);
                s.rotate_left(side);
                key.rotate_left(side);
                ties.push(((key, cosine < 0.0), Tie { s, side, row, piece }));
            }
        }
        ties
    };
    parallel::map(&Vec::from_iter(0..lanes[side].len()), of_lane)
}

fn pair(comparison: &Comparison, lanes: [&SampledLane; 2], is_reversed: bool, ties: &[Tie]) -> Option<Pair> {
    let own = [OLD, NEW].map(|side| &comparison.networks[side][lanes[side].id]);
    let is_at_end = |tie: &Tie, end: usize| {
        let ends = [end, end ^ usize::from(is_reversed)];
        [OLD, NEW].into_iter().any(|side| (tie.s[side] - own[side].range[ends[side]]).abs() <= END_REACH)
    };
    let (first, last) = (&ties[0], &ties[ties.len() - 1]);
    let shortest = (comparison.tolerance / 2.0).min(own[OLD].length().min(own[NEW].length()) / 2.0);
    if last.s[OLD] - first.s[OLD] <= shortest || !is_at_end(first, 0) || !is_at_end(last, 1) {
        return None;
    }
    let moves = ties.iter().flat_map(|tie| {
        lanes[tie.side].rows[tie.row].edges.into_iter().enumerate().filter_map(move |(edge, point)| {
            Some((lanes[1 - tie.side].distance_to_edge(edge ^ usize::from(is_reversed), tie.piece, point)?, point))
        })
    });
    let largest_move = moves.fold((0.0, DVec3::ZERO), further);
    let is_same_lane =
        largest_move.0 <= REACH / 5.0 || (own[OLD].kind == own[NEW].kind && largest_move.0 <= 2.0 * REACH);
    let (lanes, ties) = (lanes.map(|lane| lane.id), ties.iter().map(|tie| tie.s).collect());
    is_same_lane.then_some(Pair { lanes, ties, is_reversed, largest_move, is_primary: false })
}

pub fn pairs(comparison: &Comparison, lanes: &[Vec<SampledLane>; 2]) -> Vec<Pair> {
    let mut gathered = BTreeMap::<Key, Vec<Tie>>::new();
    for (key, tie) in [OLD, NEW].into_iter().flat_map(|side| ties(comparison, lanes, side)).flatten() {
        gathered.entry(key).or_default().push(tie);
    }
    gathered.values_mut().for_each(|ties| sort_by_number(ties, |tie| tie.s[OLD]));
    let of_lanes = |(([old, new], is_reversed), ties): &(Key, Vec<Tie>)| -> Vec<_> {
        let runs =
            ties.chunk_by(|a, b| [OLD, NEW].into_iter().all(|side| (b.s[side] - a.s[side]).abs() <= 3.0 * SPACING));
        runs.filter_map(|run| pair(comparison, [&lanes[OLD][*old], &lanes[NEW][*new]], *is_reversed, run)).collect()
    };
    parallel::map(&Vec::from_iter(gathered), of_lanes).into_iter().flatten().collect()
}
