//! The file numbers the lanes of a carriageway but does not name neighbours, so they are found by looking sideways.

use std::cell::OnceCell;

use roadlens_network::{End, LaneId, LaneIndex, Network, Side};

use crate::{pieces::Piece, tables::id};

/// A neighbour is looked for this far beyond a lane's edge, and this far above or below.
const REACH: f64 = 1.0;
const PIECES_PER_PROBE: usize = 5;
/// This is the cosine of the largest angle between neighbours.
const PARALLEL: f64 = 0.95;

/// `runs` has the pieces of every lane, in order of the lanes.
pub fn add(network: &mut Network, pieces: &[Piece], runs: &[(LaneId, Vec<usize>)]) {
    // The index is built on first use, because it takes more memory than the lanes and many maps number none.
    let index = OnceCell::new();
    let number = |lane: LaneId| pieces[runs[lane.index()].1[0]].number();
    for (lane, run) in runs {
        let Some(own) = number(*lane) else { continue };
        // A LaneChgFG other than 0 forbids a change.
        let open = run.iter().map(|piece| &pieces[*piece]).filter(|piece| id(piece.row, "LaneChgFG").is_none());
        for side in Side::BOTH {
            let neighbour = open.clone().step_by(PIECES_PER_PROBE).find_map(|piece| {
                let aside = piece.direction().perp() * side.sign() * (piece.widths[side as usize] + REACH);
                let above = piece.ends[0].midpoint(piece.ends[1]) + aside.extend(REACH);
                index.get_or_init(|| LaneIndex::new(network)).beneath(network, above).into_iter().find(|hit| {
                    let direction = network.direction(hit.lane, hit.s);
                    let is_next = number(hit.lane).is_some_and(|other| other.abs_diff(own) == 1);
                    is_next && hit.distance <= 2.0 * REACH && direction.dot(piece.direction()) >= PARALLEL
                })
            });
            network[*lane].changes[End::Start as usize][side as usize] =
                neighbour.map(|hit| network.directed_lane(hit.lane));
        }
    }
}
