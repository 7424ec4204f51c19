//! Compares links by where they lead, so that lanes which are cut differently have the same links.

use roadlens_network::{End, Item, LaneEnd, LaneId, MAX_LINKS, Network};

use crate::{
    NEW, OLD,
    change::{Differences, LaneChanges},
    comparison::Comparison,
    pairing::{Pair, Pairing},
};

/// A link may pass through lanes that are no longer than this, which only one version has.
const SHORT: f64 = 1.0;

/// Gives the ends that are entered from one end, directly or through lanes that `passes` lets through.
fn beyond(network: &Network, end: LaneEnd, passes: impl Fn(LaneId) -> bool) -> Vec<LaneEnd> {
    let next = |end: LaneEnd| {
        let branches = network.branches(end.lane).iter().filter(move |branch| branch.end == end);
        network.links(end).iter().copied().chain(branches.map(|branch| branch.main.entrance()))
    };
    let mut entered: Vec<_> = next(end).collect();
    for index in 0..2 * MAX_LINKS {
        let Some(&LaneEnd { lane, end }) = entered.get(index) else { break };
        if network[lane].length() <= SHORT && passes(lane) {
            let more: Vec<_> = next(LaneEnd { lane, end: end.opposite() }).filter(|it| !entered.contains(it)).collect();
            entered.extend(more);
        }
    }
    entered
}

fn names_beyond(comparison: &Comparison, side: usize, end: LaneEnd) -> String {
    let is_sliver = |lane: LaneId| comparison.is_sliver(side, lane);
    let lanes = beyond(comparison.networks[side], end, is_sliver).into_iter().map(|it| it.lane);
    comparison.names(side, lanes.filter(|lane| !is_sliver(*lane)).map(Item::Lane))
}

/// Gives the pairs that come nearest to a lane's end.
fn pairs_at<'a>(
    comparison: &Comparison,
    pairing: &'a Pairing,
    side: usize,
    LaneEnd { lane, end }: LaneEnd,
) -> Vec<&'a Pair> {
    let reach = |pair: &Pair| if end == End::End { pair.range(side)[1] } else { -pair.range(side)[0] };
    // Roads tell coinciding lanes apart. Without roads, any of them may have the link.
    let has_roads =
        |pair: &Pair| [OLD, NEW].into_iter().all(|at| comparison.networks[at][pair.lanes[at]].road.is_some());
    let pairs = || pairing.of_lane(side, lane).filter(|pair| pair.is_primary || !has_roads(pair));
    let furthest = pairs().map(reach).fold(f64::MIN, f64::max);
    pairs().filter(|pair| reach(pair) >= furthest - 2.0 * comparison.tolerance).collect()
}

pub fn compare(comparison: &Comparison, pairing: &Pairing, changed: &mut LaneChanges) {
    for side in [OLD, NEW] {
        let (own, other) = (comparison.networks[side], comparison.networks[1 - side]);
        let paired = pairing.paired(side);
        let is_paired = |lane: LaneId| paired[lane.index()] && !comparison.is_sliver(side, lane);
        let across = |pair: &Pair, end: LaneEnd| LaneEnd { lane: pair.lanes[1 - side], end: pair.end_across(end.end) };
        let is_exit = |end: LaneEnd| own[end.lane].entry != end.end;
        for from in own.lane_ends().filter(|end| is_paired(end.lane)) {
            // A link is met from both its ends, and is reported on the lane that traffic leaves.
            let is_own = |to: LaneEnd| {
                (is_exit(from), to) > (is_exit(to), from)
                    || !is_exit(to) && !beyond(own, to, |lane| !is_paired(lane)).contains(&from)
            };
            let mut linked = beyond(own, from, |lane| !is_paired(lane));
            linked.retain(|to| is_paired(to.lane) && is_own(*to));
            if linked.is_empty() {
                continue;
            }
            let pairs = pairs_at(comparison, pairing, side, from);
            let is_kept = |to: LaneEnd| {
                let targets: Vec<_> =
                    pairs_at(comparison, pairing, side, to).iter().map(|pair| across(pair, to)).collect();
                pairs.iter().map(|pair| across(pair, from)).any(|exit| {
                    (to.lane != from.lane && targets.contains(&exit.opposite()))
                        || beyond(other, exit, |_| true).iter().any(|entered| targets.contains(entered))
                })
            };
            if linked.iter().all(|to| is_kept(*to)) {
                continue;
            }
            let pair = pairs.iter().copied().find(|pair| pair.is_primary).or(pairing.primary(side, from.lane));
            let Some(pair) = pair else { continue };
            let mut names =
                [names_beyond(comparison, side, from), names_beyond(comparison, 1 - side, across(pair, from))];
            if names[0] == names[1] {
                names[1] += " (elsewhere)";
            }
            names.rotate_left(side);
            let (_, found) = changed.entry(pair.lanes[OLD]).or_insert((pair.lanes[NEW], Differences::default()));
            found.add(if is_exit(from) { "successors" } else { "predecessors" }, names);
            found.position = found.position.or(Some(comparison.placed(side, own.end_point(from))));
        }
    }
}
