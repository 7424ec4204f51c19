//! The file has lanes in pieces of about a metre. Runs of them without a fork or a change of limit or lane number
//! become one lane.

use glam::DVec3;
use roadlens_network::{
    End, Lane, LaneEnd, LaneId, LaneKind, MAX_LINKS, Network, Participants, PolylineLane, RuleSource, SpeedLimit,
    SpeedRule,
};

use crate::{
    changes,
    pieces::{Piece, pieces},
    rules,
    tables::{Tables, details, id},
};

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

/// Returns the right edge, centre and left edge at one end of a piece. All pieces that meet there get the same.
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
