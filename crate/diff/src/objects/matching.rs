//! Finds the new object or signal that each old one has become.

use std::collections::HashMap;

use roadlens_geometry::{distinct, sort_by_number};
use roadlens_network::Item;
use rstar::{RTree, primitives::GeomWithData};

use crate::{NEW, OLD, change::Differences, comparison::Comparison, polylines::Polylines};

/// Something that has moved further is known only by its name.
const REACH: f64 = 5.0;
const MAX_COMPARED: usize = 16;

pub struct Candidate {
    pub item: Item,
    /// Unless they coincide or share a name, only candidates of one class are matched.
    pub class: String,
    pub shape: Polylines,
    /// A rule that lies where its members do has no place of its own, and so never moves.
    pub has_own_place: bool,
    /// Each member has its role.
    pub members: Vec<(String, Item)>,
}

impl Candidate {
    fn middle(&self) -> [f64; 3] {
        let [min, max] = self.shape.bounds();
        min.midpoint(max).to_array()
    }
}

/// These are the indices of an old and a new candidate, and what differs.
type Match = ([usize; 2], Differences);

/// Tells for each open candidate whether those of its class in the other version cover it, as they do a line that is
/// only cut differently.
fn covered(all: &[Vec<Candidate>; 2], is_taken: &[Vec<bool>; 2], tolerance: f64, side: usize) -> Vec<bool> {
    let mut lines = HashMap::<_, Vec<_>>::new();
    for (other, _) in all[1 - side].iter().zip(&is_taken[1 - side]).filter(|(_, is_taken)| !**is_taken) {
        lines.entry(&other.class).or_default().extend(other.shape.lines.iter().cloned());
    }
    let shapes: HashMap<_, _> = lines.into_iter().map(|(class, lines)| (class, Polylines::new(lines))).collect();
    let is_covered = |(own, is_taken): (&Candidate, &bool)| {
        let is_line = own.has_own_place && matches!(&own.shape.lines[..], [line] if line.len() > 1);
        !is_taken && is_line && shapes.get(&own.class).is_some_and(|others| others.covers(&own.shape, tolerance))
    };
    all[side].iter().zip(&is_taken[side]).map(is_covered).collect()
}

/// Gives the matches, and the side and index of each candidate that only one side has.
pub fn match_up(
    comparison: &Comparison,
    trusts_names: bool,
    tolerance: f64,
    all: &[Vec<Candidate>; 2],
    fields: &dyn Fn([usize; 2]) -> Differences,
) -> (Vec<Match>, Vec<(usize, usize)>) {
    let name = |side: usize, index: usize| comparison.networks[side].item_name(all[side][index].item);
    let by_name: HashMap<_, _> = (0..all[NEW].len()).filter(|_| trusts_names).map(|it| (name(NEW, it), it)).collect();
    let tree =
        RTree::bulk_load(all[NEW].iter().enumerate().map(|(at, it)| GeomWithData::new(it.middle(), at)).collect());
    let named = |old: usize| by_name.get(&name(OLD, old)).copied();
    let near = |old: usize| {
        let [min, max] = all[OLD][old].shape.bounds();
        let reach = REACH + min.distance(max) / 2.0;
        let nearest = tree.nearest_neighbor_iter_with_distance_2(all[OLD][old].middle()).take(MAX_COMPARED);
        nearest.take_while(move |(_, square)| *square <= reach * reach).map(|(leaf, _)| leaf.data)
    };
    let compare = |indices @ [old, new]: [usize; 2]| {
        let ((distance, position), mut found) = (all[OLD][old].shape.distance(&all[NEW][new].shape), fields(indices));
        if all[OLD][old].has_own_place && distance > tolerance + comparison.accuracy() {
            found.add_move(distance.min(f64::MAX), position);
        }
        (distance, found)
    };
    let (mut is_taken, mut matches) = (all.each_ref().map(|all| vec![false; all.len()]), Vec::new());
    for old in 0..all[OLD].len() {
        let mut others = named(old).into_iter().chain(std::iter::once_with(|| near(old)).flatten());
        if let Some(new) = others.find(|new| !is_taken[NEW][*new] && compare([old, *new]).1.is_empty()) {
            (is_taken[OLD][old], is_taken[NEW][new]) = (true, true);
            matches.push(([old, new], Differences::default()));
        }
    }
    let is_covered = [OLD, NEW].map(|side| covered(all, &is_taken, tolerance, side));
    let mut choices = Vec::new();
    for old in (0..all[OLD].len()).filter(|old| !is_taken[OLD][*old]) {
        for new in distinct(named(old).into_iter().chain(near(old))).into_iter().filter(|new| !is_taken[NEW][*new]) {
            let ((distance, found), own) = (compare([old, new]), &all[OLD][old]);
            let is_alike = own.class == all[NEW][new].class;
            let rank = match named(old) == Some(new) {
                true if distance <= tolerance => 0,
                _ if distance <= tolerance => 1,
                _ if is_covered[OLD][old] && is_covered[NEW][new] => continue,
                true if is_alike || distance <= REACH => 2,
                false if is_alike && (distance <= REACH || !own.has_own_place) => 3,
                _ => continue,
            };
            choices.push((rank, distance, ([old, new], found)));
        }
    }
    sort_by_number(&mut choices, |(_, distance, _)| *distance);
    choices.sort_by_key(|(rank, _, (_, found))| (*rank, found.values.len()));
    for (_, _, found @ ([old, new], _)) in choices {
        if !is_taken[OLD][old] && !is_taken[NEW][new] {
            (is_taken[OLD][old], is_taken[NEW][new]) = (true, true);
            matches.push(found);
        }
    }
    let indices = [OLD, NEW].into_iter().flat_map(|side| (0..all[side].len()).map(move |index| (side, index)));
    let alone = indices.filter(|&(side, index)| !is_taken[side][index] && !is_covered[side][index]);
    (matches, alone.collect())
}
