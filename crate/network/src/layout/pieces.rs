//! Cuts a section across wherever a marking or a rule changes.

use std::collections::HashMap;

use roadlens_geometry::sort_by_number;

use super::{Painted, RunRules, merging::MIN_LENGTH};
use crate::{LaneId, Marking, Network, Section, Side};

/// Some files list every dash of a line by itself.
const MIN_MARKING: f64 = 5.0;
/// Corners that are this far from a link can still be moved onto it.
const MIN_FIXED: f64 = 0.25;

pub enum Cuts<'a> {
    /// Limits are treated as markings are.
    Coarse,
    /// A cut is made at every change of a wanted lane's rules, and at the given places of each lane.
    Exact { fixed: &'a HashMap<LaneId, Vec<f64>>, is_wanted: &'a dyn Fn(LaneId) -> bool },
}

pub struct Piece {
    pub range: [f64; 2],
    /// This is the s at which it was read.
    pub sample: f64,
    /// Each edge, from the right, has its lines from left to right.
    pub lines: Vec<Vec<Painted>>,
}

/// Adds the places that keep a distance from one another and from the cuts. Those are sorted, and hold both ends.
fn add_cuts(cuts: &mut Vec<f64>, places: impl Iterator<Item = f64>, distance: f64) {
    let is_clear = |s: &f64| {
        let next = cuts.partition_point(|cut| cut < s);
        (1..cuts.len()).contains(&next) && s - cuts[next - 1] >= distance && *s <= cuts[next] - distance
    };
    let mut new: Vec<_> = places.filter(is_clear).collect();
    sort_by_number(&mut new, |s| *s);
    new.dedup_by(|later, earlier| *later - *earlier < distance);
    cuts.extend(new);
    sort_by_number(cuts, |s| *s);
}

impl Cuts<'_> {
    fn has_same_rules(&self, network: &Network, id: LaneId, places: [f64; 2]) -> bool {
        let lane = &network[id];
        match self {
            Self::Coarse => lane.speed_limit(places[0]) == lane.speed_limit(places[1]),
            Self::Exact { is_wanted, .. } => {
                let [a, b] =
                    places.map(|s| (RunRules::at(network, id, s), Side::BOTH.map(|edge| lane.may_cross(edge, s))));
                a == b || !is_wanted(id)
            }
        }
    }
}

/// `markings` are by lane.
pub fn pieces(network: &Network, section: &Section, markings: &[Vec<&Marking>], kind: &Cuts) -> Vec<Piece> {
    let slots = section.lanes.iter().enumerate();
    let mut own: Vec<_> =
        slots.flat_map(|(slot, lane)| markings[lane.index()].iter().map(move |marking| (slot, *marking))).collect();
    sort_by_number(&mut own, |(_, marking)| -marking.offset);

    let (lanes, paint) = (section.lanes.iter(), own.iter().flat_map(|(_, marking)| marking.range));
    let (mut cuts, mut kept) = (section.range().to_vec(), Vec::new());
    match kind {
        Cuts::Coarse => {
            add_cuts(&mut cuts, paint.chain(lanes.flat_map(|lane| network[*lane].speed_changes())), MIN_MARKING)
        }
        Cuts::Exact { fixed, is_wanted } => {
            add_cuts(&mut cuts, lanes.clone().filter_map(|lane| fixed.get(lane)).flatten().copied(), MIN_FIXED);
            kept.clone_from(&cuts);
            let changes = lanes.filter(|lane| is_wanted(**lane)).flat_map(|lane| network[*lane].rule_changes());
            add_cuts(&mut cuts, changes, MIN_LENGTH);
            add_cuts(&mut cuts, paint, MIN_MARKING);
        }
    }

    let blank = |range: &[f64]| Piece {
        range: [range[0], range[1]],
        sample: range[0].midpoint(range[1]),
        lines: vec![Vec::new(); section.lanes.len() + 1],
    };
    let mut pieces: Vec<_> = cuts.windows(2).map(blank).collect();
    for (slot, marking) in own {
        let [first, past] = marking.range.map(|s| pieces.partition_point(|piece| piece.sample < s));
        let line = Painted { paint: marking.paint, width: marking.width, is_dashed: marking.dashes.is_some() };
        pieces[first..past].iter_mut().for_each(|piece| piece.lines[slot + marking.edge as usize].push(line));
    }
    pieces.dedup_by(|later, earlier| {
        let is_alike = later.lines == earlier.lines
            && kept.binary_search_by(|cut| cut.total_cmp(&later.range[0])).is_err()
            && section.lanes.iter().all(|lane| kind.has_same_rules(network, *lane, [earlier.sample, later.sample]));
        earlier.range[1] = if is_alike { later.range[1] } else { earlier.range[1] };
        is_alike
    });
    pieces
}
