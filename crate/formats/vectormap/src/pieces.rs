//! Reads the rows of lane.csv, each of which is a piece of a lane about a metre long.

use std::collections::{BTreeSet, HashMap};

use glam::{DVec2, DVec3};
use roadlens_network::End;
use roadlens_source::Row;

use crate::{
    rules,
    tables::{Tables, id},
};

const HALF_WIDTH: f64 = 1.75;
const MAX_HALF_WIDTH: f64 = 50.0;
/// Linked pieces share a node, so one that is further off is named by mistake.
const MAX_GAP: f64 = 0.5;
const NEXT: [&str; 4] = ["FLID", "FLID2", "FLID3", "FLID4"];
const BEFORE: [&str; 4] = ["BLID", "BLID2", "BLID3", "BLID4"];

pub struct Piece<'a> {
    pub row: Row<'a>,
    pub ends: [DVec3; 2],
    /// The order is right, left.
    pub widths: [f64; 2],
    /// These are the pieces at each [`End`].
    pub links: [BTreeSet<usize>; 2],
}

impl Piece<'_> {
    pub fn direction(&self) -> DVec2 {
        (self.ends[1] - self.ends[0]).truncate().normalize_or_zero()
    }

    /// Returns its lane number across the carriageway, or `None` outside one.
    pub fn number(&self) -> Option<i64> {
        id(self.row, "Lno")
    }

    pub fn speed_limit(&self) -> Option<f64> {
        self.row.number("LimitVel").filter(|limit| *limit > 0.0).map(|limit| limit / 3.6)
    }
}

pub fn pieces<'a>(tables: &'a Tables) -> Vec<Piece<'a>> {
    let mut without_widths = Vec::new();
    let piece = |row: Row<'a>| {
        let [from, to] = ["BNID", "FNID"].map(|column| tables.point(tables.follow(row, column, "node")?, "PID"));
        let shape = id(row, "DID").and_then(|id| tables.find("dtlane", id));
        let widths =
            ["RW", "LW"].map(|column| shape?.number(column).filter(|width| *width > 0.0 && *width <= MAX_HALF_WIDTH));
        without_widths.extend(widths.contains(&None).then_some(row));
        Some(Piece {
            row,
            ends: [from?, to?],
            widths: widths.map(|width| width.unwrap_or(HALF_WIDTH)),
            links: Default::default(),
        })
    };
    let mut pieces: Vec<_> = tables.rows("lane").filter_map(piece).collect();
    if let Some(first) = without_widths.first() {
        let message = format!(
            "{} lane pieces have no widths in dtlane.csv; {HALF_WIDTH} m is used on each side",
            without_widths.len()
        );
        tables.findings.warning(first.span(), rules::NO_WIDTH, message);
    }
    let indices: HashMap<_, _> =
        pieces.iter().enumerate().map(|(index, piece)| (id(piece.row, "LnID"), index)).collect();
    for index in 0..pieces.len() {
        let row = pieces[index].row;
        for (end, column) in
            BEFORE.map(|column| (End::Start, column)).into_iter().chain(NEXT.map(|column| (End::End, column)))
        {
            let Some(named) = id(row, column) else { continue };
            let gap =
                |other: usize| pieces[index].ends[end as usize].distance(pieces[other].ends[end.opposite() as usize]);
            let problem = match indices.get(&Some(named)) {
                None => "is not in lane.csv".into(),
                Some(&other) if gap(other) > MAX_GAP => format!("is {:.1} m away", gap(other)),
                Some(&other) => {
                    pieces[index].links[end as usize].insert(other);
                    pieces[other].links[end.opposite() as usize].insert(index);
                    continue;
                }
            };
            tables.findings.warning(
                row.span(),
                rules::DANGLING,
                format!("{column} {named} {problem}; the link is left out"),
            );
        }
    }
    pieces
}
