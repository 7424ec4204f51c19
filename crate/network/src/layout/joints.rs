//! Gives linked lanes their corners in common, for formats that have no other way to say that they are linked.

use std::collections::{BTreeSet, HashSet};

use glam::DVec3;
use pathfinding::undirected::connected_components::connected_components;
use rstar::{RTree, primitives::GeomWithData};

use super::{Bound, Layout};
use crate::{Branch, End, LaneEnd, LaneId, MAX_LINKS, Network, Participants};

/// A corner is moved by up to the greater of these distances.
pub const MAX_GAP: f64 = 0.5;
const MAX_GAP_PER_WIDTH: f64 = 0.45;
/// Ends of pavements, cycle lanes and shoulders that are this close meet, though maps seldom link them.
const ABUTTING: f64 = 0.3;
const NO_LENGTH: f64 = 0.002;
/// A shorter stretch shrinks to nothing where a gap at its end could turn it round.
const MAX_STUB: f64 = 1.0;

/// An end of a stretch.
pub type StretchEnd = (usize, End);

/// Each pair has the right and left corner, for one who looks out of its lane.
fn gap(own: [DVec3; 2], other: [DVec3; 2]) -> f64 {
    own[0].distance(other[1]).max(own[1].distance(other[0]))
}

pub fn can_meet(own: [DVec3; 2], other: [DVec3; 2]) -> bool {
    let [own_width, other_width] = [own, other].map(|[right, left]| right.distance(left));
    gap(own, other) <= MAX_GAP.max(MAX_GAP_PER_WIDTH * own_width.min(other_width))
}

impl Bound {
    pub fn end(&self, end: End) -> DVec3 {
        self.points[end as usize * (self.points.len() - 1)]
    }

    /// Points that would then lie behind an end are removed.
    fn move_ends(&mut self, targets: [DVec3; 2]) {
        let ends = End::BOTH.map(|end| self.end(end));
        let moves = [0, 1].map(|end| ends[end].distance(targets[end]));
        let is_near = |point: &DVec3, end: usize| point.distance(ends[end]) <= 2.0 * moves[end] + NO_LENGTH;
        let mut inner: Vec<_> = self.points.iter().skip_while(|point| is_near(point, 0)).copied().collect();
        while inner.pop_if(|point| is_near(point, 1)).is_some() {}
        inner.dedup_by(|a, b| a.distance(*b) < NO_LENGTH);
        self.points = [&targets[..1], &inner, &targets[1..]].concat();
        self.shift = self.shift.max(moves[0]).max(moves[1]);
    }
}

/// Makes one knot of each pair, and moves the bounds' ends there. Gives each of the `count` old knots' new number.
pub fn weld(network: &Network, bounds: &mut [Bound], pairs: &[[usize; 2]], count: usize) -> Vec<usize> {
    let (mut joined, mut places) = (vec![Vec::new(); count], vec![None; count]);
    for &[a, b] in pairs {
        joined[a].push(b);
        joined[b].push(a);
    }
    for bound in bounds.iter() {
        // Junctions give way to the roads around them, as in the mesh.
        let lanes = bound.lanes.iter().flatten().map(|lane| &network[*lane]);
        let rank = lanes.map(|lane| (!lane.is_drivable(), lane.junction.is_some())).min();
        End::BOTH.into_iter().for_each(|end| places[bound.knots[end as usize]] = Some((rank, bound.end(end))));
    }
    let mut leaders: Vec<_> = (0..count).collect();
    for group in connected_components(&leaders, |knot| joined[*knot].clone()) {
        let ranked = group.iter().filter_map(|knot| Some((places[*knot]?.0, *knot)));
        if let Some((_, leader)) = ranked.min() {
            group.into_iter().for_each(|knot| leaders[knot] = leader);
        }
    }
    for bound in bounds {
        bound.knots = bound.knots.map(|knot| leaders[knot]);
        bound.move_ends(End::BOTH.map(|end| places[bound.knots[end as usize]].map_or(bound.end(end), |(_, at)| at)));
    }
    leaders
}

impl Layout {
    /// Gives a value of the right and of the left bound, for one who looks out of a stretch.
    fn facing<T>(&self, (stretch, end): StretchEnd, of: impl Fn(&Bound) -> T) -> [T; 2] {
        let [right, left] = self.stretches[stretch].bounds.map(|bound| of(&self.bounds[bound]));
        if end == End::End { [right, left] } else { [left, right] }
    }

    pub(super) fn knots(&self, tip: StretchEnd) -> [usize; 2] {
        self.facing(tip, |bound| bound.knots[tip.1 as usize])
    }

    fn corners(&self, tip: StretchEnd) -> [DVec3; 2] {
        self.facing(tip, |bound| bound.end(tip.1))
    }

    fn tip(&self, LaneEnd { lane, end }: LaneEnd) -> Option<StretchEnd> {
        let mut stretches = self.of_lane(lane);
        Some((if end == End::Start { stretches.next() } else { stretches.last() }?, end))
    }

    /// Gives the tips that an end is linked to, also through lanes of no width.
    fn tips_beyond(&self, network: &Network, end: LaneEnd, is_wanted: &dyn Fn(LaneId) -> bool) -> Vec<StretchEnd> {
        let mut ends = network.links(end).to_vec();
        for index in 0..MAX_LINKS {
            let Some(&LaneEnd { lane, end }) = ends.get(index) else { break };
            if is_wanted(lane) && self.of_lane(lane).is_empty() {
                ends.extend(network.links(LaneEnd { lane, end: end.opposite() }));
            }
        }
        ends.into_iter().filter_map(|end| self.tip(end)).collect()
    }

    /// Gives the tips by which traffic from a branch enters its main lane, or the lanes after it where it joins at its
    /// exit.
    fn tips_at(&self, network: &Network, Branch { main, s, .. }: Branch) -> Vec<StretchEnd> {
        let own = self.of_lane(main.lane);
        let next = own.start + self.stretches[own.clone()].partition_point(|each| each.range[main.entry as usize] < s);
        let miss = |stretch: &usize| (self.stretches[*stretch].range[main.entry as usize] - s).abs();
        let near = [next.wrapping_sub(1), next].into_iter().filter(|stretch| own.contains(stretch));
        match near.min_by(|a, b| miss(a).total_cmp(&miss(b))) {
            Some(stretch) if miss(&stretch) <= (network.s_at(main.exit()) - s).abs() => vec![(stretch, main.entry)],
            _ => network.links(main.exit()).iter().filter_map(|end| self.tip(*end)).collect(),
        }
    }

    /// Gives the ends of stretches that are meant to meet.
    pub(super) fn meetings(&self, network: &Network, is_wanted: &dyn Fn(LaneId) -> bool) -> Vec<[StretchEnd; 2]> {
        let within =
            (1..self.stretches.len()).filter(|next| self.stretches[next - 1].lane == self.stretches[*next].lane);
        let mut meetings: BTreeSet<_> = within.map(|next| [(next - 1, End::End), (next, End::Start)]).collect();
        let mut loose = Vec::new();
        for (end, own) in network.lane_ends().filter_map(|end| Some((end, self.tip(end)?))) {
            let mut others = self.tips_beyond(network, end, is_wanted);
            let branches = network.branches(end.lane).iter().filter(|branch| branch.end == end);
            others.extend(branches.flat_map(|branch| self.tips_at(network, *branch)));
            if !network[end.lane].users().intersects(Participants::MOTOR_VEHICLES) {
                loose.push((own, others.is_empty()));
            }
            meetings.extend(others.into_iter().map(|other| [own.min(other), own.max(other)]));
        }
        meetings.extend(self.abutting(network, &loose));
        meetings.into_iter().collect()
    }

    /// Each tip comes with whether it has no link. Only those look for another to meet.
    fn abutting(&self, network: &Network, tips: &[(StretchEnd, bool)]) -> Vec<[StretchEnd; 2]> {
        let middle = |tip: StretchEnd| (self.corners(tip).iter().sum::<DVec3>() / 2.0).to_array();
        let kind = |(stretch, _): StretchEnd| network[self.stretches[stretch].lane].kind;
        let tree = RTree::bulk_load(tips.iter().map(|(tip, _)| GeomWithData::new(middle(*tip), *tip)).collect());
        let mut found = Vec::new();
        for &(own, _) in tips.iter().filter(|(_, is_unlinked)| *is_unlinked) {
            let near = tree.locate_within_distance(middle(own), ABUTTING * ABUTTING).take(MAX_LINKS);
            let corners = self.corners(own);
            let meets = |other: &StretchEnd| {
                other.0 != own.0 && kind(*other) == kind(own) && gap(corners, self.corners(*other)) <= ABUTTING
            };
            let others = near.map(|near| near.data).filter(meets);
            let is_open = corners[0].distance(corners[1]) > 2.0 * ABUTTING;
            found.extend(others.filter(|_| is_open).map(|other| [own.min(other), own.max(other)]));
        }
        found
    }

    /// Moves the ends that meet onto one another. Tells for each stretch whether it has shrunk to nothing.
    pub(super) fn join(&mut self, network: &Network, meetings: &[[StretchEnd; 2]]) -> Vec<bool> {
        for (index, bound) in self.bounds.iter_mut().enumerate() {
            bound.knots = [2 * index, 2 * index + 1];
            bound.unfold();
        }
        let shorter = |stretch: usize, length: f64| {
            (self.stretches[stretch].length() < length).then_some(self.stretches[stretch].piece)
        };
        let mut stubs: HashSet<_> =
            (0..self.stretches.len()).filter_map(|stretch| shorter(stretch, NO_LENGTH)).collect();
        let mut pairs = Vec::new();
        for tips in meetings {
            let ([own, other], [from, to]) = (tips.map(|tip| self.corners(tip)), tips.map(|tip| self.knots(tip)));
            if can_meet(own, other) {
                pairs.extend([[from[0], to[1]], [from[1], to[0]]]);
                let length = MAX_STUB.min(2.0 * gap(own, other));
                stubs.extend(tips.iter().filter_map(|(stretch, _)| shorter(*stretch, length)));
            }
        }
        let shrunk = self.stretches.iter().filter(|stretch| stubs.contains(&stretch.piece));
        pairs.extend(shrunk.flat_map(|stretch| stretch.bounds).map(|bound| self.bounds[bound].knots));
        let count = 2 * self.bounds.len();
        weld(network, &mut self.bounds, &pairs, count);
        self.stretches.iter().map(|stretch| stubs.contains(&stretch.piece)).collect()
    }
}
