//! The file has lanes in pieces of about a metre. Runs of them without a fork or a change of limit or lane number
//! become one lane.

use std::collections::{BTreeSet, HashMap};

use glam::{DVec2, DVec3};
use roadlens_network::{
    End, Lane, LaneEnd, LaneId, LaneKind, MAX_LINKS, Network, Participants, PolylineLane, RuleSource, SpeedLimit,
    SpeedRule,
};
use roadlens_source::Row;

use crate::{
    changes, rules,
    tables::{Tables, details, id},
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
    /// To the right and to the left.
    pub widths: [f64; 2],
    /// The pieces at each [`End`].
    links: [BTreeSet<usize>; 2],
}

impl Piece<'_> {
    pub fn direction(&self) -> DVec2 {
        (self.ends[1] - self.ends[0]).truncate().normalize_or_zero()
    }

    /// Counted across its carriageway; nothing outside one.
    pub fn number(&self) -> Option<i64> {
        id(self.row, "Lno")
    }

    fn speed_limit(&self) -> Option<f64> {
        self.row.number("LimitVel").filter(|limit| *limit > 0.0).map(|limit| limit / 3.6)
    }
}

pub fn add(network: &mut Network, tables: &Tables) {
    let pieces = pieces(tables);
    let only = |piece: usize, end: End| {
        let links = &pieces[piece].links[end as usize];
        links.first().copied().filter(|_| links.len() == 1)
    };
    let continuation = |piece: usize, end: End| {
        only(piece, end).filter(|other| {
            only(*other, end.opposite()).is_some()
                && pieces[*other].speed_limit() == pieces[piece].speed_limit()
                && pieces[*other].number() == pieces[piece].number()
        })
    };
    let mut lanes = vec![None; pieces.len()];
    let mut runs = Vec::new();
    // A closed loop has no first piece, so it starts at whichever is left over.
    let firsts = (0..pieces.len()).filter(|piece| continuation(*piece, End::Start).is_none());
    for first in firsts.chain(0..pieces.len()) {
        if lanes[first].is_none() {
            let next = |piece: &usize| continuation(*piece, End::End).filter(|next| *next != first);
            let run: Vec<_> = std::iter::successors(Some(first), next).collect();
            let lane = add_run(network, &pieces, &run);
            run.iter().for_each(|piece| lanes[*piece] = Some(lane));
            let name = |piece: &usize| (id(pieces[*piece].row, "LnID").unwrap_or_default().to_string(), lane);
            network.aliases.extend(run[1..].iter().map(name));
            runs.push((lane, run));
        }
    }
    changes::add(network, &pieces, &runs);
    for (lane, run) in runs {
        for next in pieces[run[run.len() - 1]].links[End::End as usize].iter().filter_map(|next| lanes[*next]) {
            if !network.link(LaneEnd { lane, end: End::End }, LaneEnd { lane: next, end: End::Start }) {
                let message =
                    format!("over {MAX_LINKS} links meet at one end; that to lane {} is left out", network[next].name);
                tables.findings.error(network[lane].details.span, rules::LIMIT, message);
            }
        }
    }
}

fn pieces<'a>(tables: &'a Tables) -> Vec<Piece<'a>> {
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

/// Right edge, centre and left edge at one end of a piece. All pieces that meet there get the same.
fn cross_section(pieces: &[Piece], index: usize, end: End) -> [DVec3; 3] {
    let facing = pieces[index].links[end as usize].first().copied();
    let own_side = facing.and_then(|facing| pieces[facing].links[end.opposite() as usize].first().copied());
    let pair = [own_side, facing].map(|piece| &pieces[piece.unwrap_or(index)]);
    let left = (pair[0].direction() + pair[1].direction()).perp().normalize_or_zero().extend(0.0);
    let [right_width, left_width] = [0, 1].map(|side| pair[0].widths[side].midpoint(pair[1].widths[side]));
    let centre = pieces[index].ends[end as usize];
    [centre - left * right_width, centre, centre + left * left_width]
}

fn add_run(network: &mut Network, pieces: &[Piece], run: &[usize]) -> LaneId {
    let ends = [(run[0], End::Start)].into_iter().chain(run.iter().map(|piece| (*piece, End::End)));
    let rows: Vec<_> = ends.map(|(piece, end)| cross_section(pieces, piece, end)).collect();
    let [right, centre, left] = [0, 1, 2].map(|line| rows.iter().map(|row| row[line]).collect::<Vec<_>>());
    let first = &pieces[run[0]];
    let name = id(first.row, "LnID").unwrap_or_default().to_string();
    let mut lane = Lane::new(name, LaneKind::Driving, "driving".into(), Participants::VEHICLES, details(first.row));
    let source = RuleSource::Record("LimitVel", first.row.span());
    let rule = |speed| SpeedRule::constant(Participants::ALL, SpeedLimit::Max(speed), source);
    lane.rules.speeds.extend(first.speed_limit().map(rule));
    network.add_polyline_lane(lane, PolylineLane::new([&right, &left], Some(&centre)))
}
