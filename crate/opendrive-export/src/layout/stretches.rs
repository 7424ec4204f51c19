//! Cuts lanes between which traffic may change, so that they have stretches with the same ends.

use std::collections::VecDeque;

use glam::DVec3;
use roadlens_geometry::distinct;
use roadlens_network::{Abreast, LaneId};

use crate::source_lanes::{SourceLanes, Stretch};

/// Lanes between which traffic may change are made to meet over a gap of up to this many metres.
pub const MAX_GAP: f64 = 3.0;
/// The ends of neighbours may be this far apart along them.
pub const MAX_STAGGER: f64 = 3.0;
/// Neighbours overlap where their centres are nearer than this share of their mean width.
const NEAR: f64 = 0.8;
const MAX_NEIGHBOURS: usize = 24;

/// Finds the place on a lane that a point lies beside.
fn abreast(lanes: &SourceLanes, lane: LaneId, point: DVec3) -> Abreast {
    let network = lanes.network;
    let (probes, _) = lanes.steps(lanes.whole(network.directed_lane(lane)), MAX_STAGGER);
    let nearest = probes.map(|s| (s, network.centre(lane, s).distance(point))).min_by(|a, b| a.1.total_cmp(&b.1));
    network.abreast(lane, nearest.map_or(network[lane].middle(), |(s, _)| s), point.truncate())
}

/// Gives each s at which a lane begins or ceases to overlap its neighbour, as a turning lane does that opens.
fn partings(lanes: &SourceLanes, lane: LaneId, other: LaneId) -> Vec<f64> {
    let (network, whole) = (lanes.network, lanes.whole(lanes.network.directed_lane(lane)));
    let mut near = abreast(lanes, other, network.centre(lane, whole.s_at(0.0))).s;
    let overlaps = lanes.steps(whole, 1.0).0.filter_map(|s| {
        let own = network.measure(lane, s, 0.5);
        let found = network.abreast(other, near, own.position.truncate());
        near = found.s;
        let theirs = network.measure(other, found.s, 0.5);
        let apart = own.position.distance(theirs.position);
        (found.beyond == 0.0).then_some((s, apart < NEAR * own.width.midpoint(theirs.width)))
    });
    overlaps.collect::<Vec<_>>().windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| pair[1].0).collect()
}

/// Each stretch is in its lane's own direction.
pub fn stretches(lanes: &SourceLanes) -> Vec<Stretch> {
    let network = lanes.network;
    let pairs = distinct(lanes.ids().flat_map(|from| lanes.changes(from).map(move |to| [from.min(to), from.max(to)])));
    // Lanes with a bound in common have the same ends already.
    let shares_bound =
        |[a, b]: [LaneId; 2]| network[a].bounds.iter().any(|own| !own.is_empty() && network[b].bounds.contains(own));
    let (mut beside, mut waiting) = (vec![Vec::new(); network.lanes.len()], VecDeque::new());
    for [a, b] in pairs {
        beside[a.index()].push(b);
        beside[b.index()].push(a);
        if !shares_bound([a, b]) {
            waiting.extend(partings(lanes, a, b).into_iter().map(|s| (a, s)));
            waiting.extend([[a, b], [b, a]].into_iter().flat_map(|[own, other]| {
                network[own].range.into_iter().filter_map(move |s| Some((other, beside_of(lanes, own, s, other)?)))
            }));
        }
    }
    let mut cuts: Vec<_> = network.lanes.iter().map(|lane| lane.range.to_vec()).collect();
    while let Some((lane, s)) = waiting.pop_front() {
        let own = &mut cuts[lane.index()];
        let next = own.partition_point(|cut| *cut < s).clamp(1, own.len() - 1);
        if (s - own[next - 1]).min(own[next] - s) > MAX_STAGGER {
            own.insert(next, s);
            let others = beside[lane.index()].iter().take(MAX_NEIGHBOURS);
            waiting.extend(others.filter_map(|other| Some((*other, beside_of(lanes, lane, s, *other)?))));
        }
    }
    let parts = |lane: LaneId| {
        let whole = lanes.whole(network.directed_lane(lane));
        cuts[lane.index()].windows(2).map(move |ends| whole.between([ends[0], ends[1]]))
    };
    lanes.ids().flat_map(parts).collect()
}

/// Gives the s on another lane that lies beside an s of one, if the two are near there.
fn beside_of(lanes: &SourceLanes, lane: LaneId, s: f64, other: LaneId) -> Option<f64> {
    let own = lanes.network.measure(lane, s, 0.5);
    let found = abreast(lanes, other, own.position);
    (found.offset.abs() < own.width + lanes.network.measure(other, found.s, 0.5).width + MAX_GAP).then_some(found.s)
}
