//! Compares links by where they lead, so that lanes which are cut differently have the same links.

use roadlens_network::{End, Item, LaneEnd, LaneId, MAX_LINKS, Network};

use crate::{
    NEW, OLD,
    change::Differences,
    comparison::Comparison,
    lanes::LaneChanges,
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

/// Gives the pairs that come nearest to a lane's end.
fn pairs_at<'a>(
    comparison: &Comparison,
    pairing: &'a Pairing,
    side: usize,
    LaneEnd { lane, end }: LaneEnd,
) -> Vec<&'a Pair> {
    let reach = |pair: &Pair| if end == End::End { pair.range(side)[1] } else { -pair.range(side)[0] };
    let furthest = pairing.of_lane(side, lane).map(reach).fold(f64::MIN, f64::max);
    pairing.of_lane(side, lane).filter(|pair| reach(pair) >= furthest - 2.0 * comparison.tolerance).collect()
}

pub fn compare(comparison: &Comparison, pairing: &Pairing, changed: &mut LaneChanges) {
    for side in [OLD, NEW] {
        let (own, other) = (comparison.networks[side], comparison.networks[1 - side]);
        let is_paired = |lane: LaneId| pairing.primary(side, lane).is_some();
        let across = |pair: &Pair, end: LaneEnd| LaneEnd { lane: pair.lanes[1 - side], end: pair.end_across(end.end) };
        let is_exit = |end: LaneEnd| own[end.lane].entry != end.end;
        for from in own.lane_ends().filter(|end| is_paired(end.lane)) {
            let linked = beyond(own, from, |lane| !is_paired(lane));
            if linked.is_empty() {
                continue;
            }
            let pairs = pairs_at(comparison, pairing, side, from);
            let is_kept = |to: LaneEnd| {
                let targets: Vec<_> =
                    pairs_at(comparison, pairing, side, to).iter().map(|pair| across(pair, to)).collect();
                pairs.iter().map(|pair| across(pair, from)).any(|exit| {
                    (to.lane != from.lane && targets.contains(&LaneEnd { end: exit.end.opposite(), ..exit }))
                        || beyond(other, exit, |_| true).iter().any(|entered| targets.contains(entered))
                })
            };
            // A link is met from both its ends, and is reported on the lane that traffic leaves.
            let is_own = |to: LaneEnd| {
                (is_exit(from), to) > (is_exit(to), from) || !own.links(to).contains(&from) && !is_exit(to)
            };
            let is_lost = |to: &&LaneEnd| is_paired(to.lane) && is_own(**to) && !is_kept(**to);
            let pair = pairs.iter().copied().find(|pair| pair.is_primary).or(pairing.primary(side, from.lane));
            let Some(pair) = pair.filter(|_| linked.iter().any(|to| is_lost(&to))) else { continue };
            let lanes =
                |network: &Network, end| beyond(network, end, |_| false).into_iter().map(|it| Item::Lane(it.lane));
            let mut names = [
                comparison.names(side, lanes(own, from)),
                comparison.names(1 - side, lanes(other, across(pair, from))),
            ];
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
