//! Cuts a section across wherever a marking or a speed limit changes.

use roadlens_geometry::sort_by_number;

use super::Painted;
use crate::{Marking, Network, Section};

/// Some files list every dash of a line by itself.
const SHORTEST: f64 = 5.0;

pub struct Piece {
    pub range: [f64; 2],
    /// For each edge from the right, its lines from left to right.
    pub lines: Vec<Vec<Painted>>,
    /// For each slot.
    pub speed_limits: Vec<Option<f64>>,
}

/// `markings` are by lane.
pub fn pieces(network: &Network, section: &Section, markings: &[Vec<&Marking>]) -> Vec<Piece> {
    let [start, end] = section.range();
    let slots = section.lanes.iter().enumerate();
    let mut own: Vec<_> =
        slots.flat_map(|(slot, lane)| markings[lane.index()].iter().map(move |marking| (slot, *marking))).collect();
    sort_by_number(&mut own, |(_, marking)| -marking.offset);

    let limits = section.lanes.iter().flat_map(|lane| network[*lane].speed_changes());
    let changes = own.iter().flat_map(|(_, marking)| marking.range).chain(limits);
    let mut cuts: Vec<_> = changes.filter(|s| start < *s && *s <= end - SHORTEST).chain([start]).collect();
    sort_by_number(&mut cuts, |s| *s);
    cuts.dedup_by(|later, earlier| *later - *earlier < SHORTEST);
    cuts.push(end);

    let middle = |piece: &Piece| piece.range[0].midpoint(piece.range[1]);
    let blank = |range: &[f64]| Piece {
        range: [range[0], range[1]],
        lines: vec![Vec::new(); section.lanes.len() + 1],
        speed_limits: section
            .lanes
            .iter()
            .map(|lane| network[*lane].speed_limit(range[0].midpoint(range[1])))
            .collect(),
    };
    let mut pieces: Vec<_> = cuts.windows(2).map(blank).collect();
    for (slot, marking) in own {
        let [first, past] = marking.range.map(|s| pieces.partition_point(|piece| middle(piece) < s));
        let line = Painted { paint: marking.paint, width: marking.width, is_dashed: marking.dashes.is_some() };
        pieces[first..past].iter_mut().for_each(|piece| piece.lines[slot + marking.edge as usize].push(line));
    }
    pieces.dedup_by(|later, earlier| {
        let is_alike = later.lines == earlier.lines && later.speed_limits == earlier.speed_limits;
        earlier.range[1] = if is_alike { later.range[1] } else { earlier.range[1] };
        is_alike
    });
    pieces
}
