//! Finds the lanes that lie side by side, by their edges.

use glam::DVec3;
use roadlens_geometry::{DisjointSets, polyline, sort_by_number};
use roadlens_network::{End, LaneId, Side};
use rstar::{RTree, primitives::GeomWithData};

use super::stretches::{MAX_GAP, MAX_STAGGER, stretches};
use crate::{
    lines,
    source_lanes::{SourceLanes, Stretch},
};

const PROBES: usize = 16;
/// Lanes that are piled up are not tested each against each.
const MAX_CANDIDATES: usize = 24;

/// An edge of a stretch, by the stretch's index.
pub type Edge = (usize, Side);

pub struct Neighbours {
    /// Each stretch is in its lane's own direction.
    pub stretches: Vec<Stretch>,
    /// Each side of each stretch may be shared with another edge.
    pub across: Vec<[Option<Edge>; 2]>,
    pub keeps_left: bool,
}

/// Two edges that face each other.
struct Pair {
    edges: [Edge; 2],
    gap: f64,
}

/// Gives the widest gap between two edges, if their lanes lie side by side with the same ends.
fn gap([own, other]: [&[DVec3]; 2], are_alike: bool) -> Option<f64> {
    let meets = |end: End| {
        let apart = lines::end_point(own, end) - lines::end_point(other, if are_alike { end } else { end.opposite() });
        apart.length() <= MAX_GAP.hypot(MAX_STAGGER)
    };
    if !End::BOTH.into_iter().all(meets) || polyline::run_alike(own, other) != are_alike {
        return None;
    }
    let widest = |from: &[DVec3], to: &[DVec3]| {
        lines::resampled(from, PROBES).into_iter().map(|probe| polyline::distance(to, probe)).fold(0.0, f64::max)
    };
    Some(widest(own, other).max(widest(other, own))).filter(|gap| *gap <= MAX_GAP.hypot(MAX_STAGGER))
}

fn pairs(lanes: &SourceLanes, stretches: &[Stretch]) -> Vec<Pair> {
    let edges: Vec<_> = stretches.iter().map(|stretch| Side::BOTH.map(|side| lanes.edge(*stretch, side))).collect();
    let line = |(stretch, side): Edge| &edges[stretch][side as usize][..];
    let all = || (0..stretches.len()).flat_map(|stretch| Side::BOTH.map(|side| (stretch, side)));
    let middle = |edge: Edge| polyline::at_fraction(line(edge), 0.5);
    let tree = RTree::bulk_load(all().map(|edge| GeomWithData::new(middle(edge).to_array(), edge)).collect());
    let mut pairs = Vec::new();
    for own in all() {
        let near = tree.locate_within_distance(middle(own).to_array(), (MAX_GAP + MAX_STAGGER).powi(2));
        let mut near: Vec<_> = near.take(8 * MAX_CANDIDATES).filter(|other| other.data.0 > own.0).collect();
        let point = middle(own);
        sort_by_number(&mut near, |other| point.distance(DVec3::from(*other.geom())));
        for other in near.into_iter().take(MAX_CANDIDATES).map(|other| other.data) {
            // Lanes that face each other with the same side run opposite ways.
            let Some(gap) = gap([own, other].map(line), own.1 != other.1) else { continue };
            // Lanes that overlap by over half their width are not side by side.
            let is_beside = |fraction: f64| {
                let across = |(stretch, side): Edge, fraction| {
                    [side, side.opposite()].map(|side| polyline::at_fraction(line((stretch, side)), fraction))
                };
                let ([near, far], [other_near, other_far]) =
                    (across(own, fraction), across(other, if own.1 == other.1 { 1.0 - fraction } else { fraction }));
                far.distance(other_far) >= 0.75 * (far.distance(near) + other_far.distance(other_near))
            };
            let probes: &[f64] = if gap <= lanes.tolerance { &[0.5] } else { &[0.1, 0.5, 0.9] };
            pairs.extend(
                probes.iter().all(|fraction| is_beside(*fraction)).then_some(Pair { edges: [own, other], gap }),
            );
        }
    }
    pairs
}

impl Neighbours {
    pub fn new(lanes: &SourceLanes) -> Self {
        let (network, stretches) = (lanes.network, stretches(lanes));
        let mut pairs = pairs(lanes, &stretches);
        let lanes_of = |pair: &Pair| pair.edges.map(|(stretch, _)| stretches[stretch].lane());

        // Few formats state the traffic side, so it is also taken from where oncoming traffic passes.
        let is_one_way = |lane: &LaneId| network[*lane].is_drivable() && !network[*lane].is_two_way();
        let oncoming = |side| {
            let facing = pairs.iter().filter(|pair| pair.edges.iter().all(|edge| edge.1 == side));
            facing.filter(|pair| lanes_of(pair).iter().all(is_one_way)).count()
        };
        let keeps_left =
            network.lanes.iter().any(|lane| lane.rules.keeps_left) || oncoming(Side::Right) > oncoming(Side::Left);

        let has_change = |pair: &Pair| lanes.has_change(lanes_of(pair)[0], lanes_of(pair)[1]);
        pairs.retain(|pair| pair.gap <= lanes.tolerance / 2.0 || has_change(pair));
        sort_by_number(&mut pairs, |pair| pair.gap - if has_change(pair) { 10.0 * MAX_GAP } else { 0.0 });
        let (mut across, mut rows) = (vec![[None; 2]; stretches.len()], DisjointSets::new(stretches.len()));
        for Pair { edges: [a, b], .. } in pairs {
            if [a, b].iter().all(|(stretch, side)| across[*stretch][*side as usize].is_none()) && rows.join(a.0, b.0) {
                (across[a.0][a.1 as usize], across[b.0][b.1 as usize]) = (Some(b), Some(a));
            }
        }
        Self { stretches, across, keeps_left }
    }
}
