//! Widens the end of a lane to that of the wider one that it is linked to, so that the two can share their corners.
//! That keeps links into a lane that opens from nothing, and through a lane of no width.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use roadlens_geometry::polyline;

use super::{
    NO_WIDTH,
    joints::{MAX_GAP, can_meet},
};
use crate::{End, LaneEnd, LaneId, Network};

/// A lane goes back to its own edges over this distance at least, and where it is wide enough by itself.
const MIN_BLEND: f64 = 10.0;
const USABLE_WIDTH: f64 = 2.5;
const USABLE_FRACTION: f64 = 0.7;
const MAX_PROBES: usize = 200;
const MAX_LANES_IN_CHAIN: usize = 16;

/// The right and left corner that each widened end gets, for one who looks out of the lane.
#[derive(Default)]
pub struct Widenings(BTreeMap<LaneEnd, [DVec3; 2]>);

fn width([right, left]: [DVec3; 2]) -> f64 {
    right.distance(left)
}

/// Gives the corners of a linked end that holds this one, unless it meets a lane as it is.
fn wider_end(network: &Network, end: LaneEnd, is_wanted: &dyn Fn(LaneId) -> bool) -> Option<[DVec3; 2]> {
    let own = network.facing_edges(end);
    let is_for_same = |other: &&LaneEnd| network[other.lane].users().intersects(network[end.lane].users());
    let linked = network.links(end).iter().filter(|other| is_wanted(other.lane)).filter(is_for_same);
    let linked: Vec<_> = linked.map(|other| network.facing_edges(*other)).collect();
    let holds = |other: &[DVec3; 2]| {
        width(*other) > width(own) && own.iter().all(|at| polyline::foot(*other, *at).distance(*at) <= MAX_GAP)
    };
    let [right, left] = linked.iter().copied().find(holds)?;
    (!linked.iter().any(|other| can_meet(own, *other))).then_some([left, right])
}

/// Gives the s nearest to an end at which its lane is nearly as wide as some corners, or wide enough to drive on.
fn blend_end(network: &Network, end: LaneEnd, corners: [DVec3; 2]) -> Option<f64> {
    let ([from, to], length) = ([end, end.opposite()].map(|end| network.s_at(end)), network[end.lane].length());
    let first = MIN_BLEND.min(length);
    let step = ((length - first) / MAX_PROBES as f64).max(1.0);
    let distances = (0..MAX_PROBES).map(|probe| first + step * probe as f64).take_while(|distance| *distance < length);
    let mut places = distances.map(|distance| from + distance.copysign(to - from)).chain([to]);
    places.find(|s| width(network.edges(end.lane, *s)) >= USABLE_WIDTH.min(USABLE_FRACTION * width(corners)))
}

fn has_no_width(network: &Network, lane: LaneId) -> bool {
    let [start, end] = network[lane].range;
    [start, start.midpoint(end), end].iter().all(|s| width(network.edges(lane, *s)) < NO_WIDTH)
}

/// Gives the direction out of the lane.
fn direction(network: &Network, end: LaneEnd) -> DVec2 {
    let along = network.direction(end.lane, network.s_at(end));
    if end.end == End::End { along } else { -along }
}

fn turned(offset: DVec3, [from, to]: [DVec2; 2]) -> DVec3 {
    DVec2::new(from.dot(to), from.perp_dot(to)).normalize_or(DVec2::X).rotate(offset.truncate()).extend(offset.z)
}

impl Widenings {
    /// Also gives the places at which lanes are back at their own edges, and must be cut.
    pub fn find(network: &Network, is_wanted: &dyn Fn(LaneId) -> bool) -> (Self, Vec<(LaneId, f64)>) {
        let ends = network.lane_ends().filter(|end| is_wanted(end.lane));
        let mut wanted = Self(ends.filter_map(|end| Some((end, wider_end(network, end, is_wanted)?))).collect());
        for (end, corners) in wanted.0.clone() {
            wanted.carry_on(network, end, corners);
        }
        let (mut kept, mut cuts) = (BTreeMap::new(), Vec::new());
        for (&end, &corners) in &wanted.0 {
            let cut = blend_end(network, end, corners);
            cuts.extend(cut.map(|s| (end.lane, s)));
            // A lane that would only lead into a part too narrow to use stays as it is.
            if cut.is_some() || wanted.0.contains_key(&end.opposite()) {
                kept.insert(end, corners);
            }
        }
        (Self(kept), cuts)
    }

    /// Gives the same width to the joints of a chain of lanes of no width, if its far end is widened too.
    fn carry_on(&mut self, network: &Network, first: LaneEnd, corners: [DVec3; 2]) {
        let (mut entrance, mut joints) = (first, Vec::new());
        while has_no_width(network, entrance.lane) && joints.len() < 2 * MAX_LANES_IN_CHAIN {
            let exit = entrance.opposite();
            if self.0.contains_key(&exit) {
                return self.0.extend(joints);
            }
            let &[next] = network.links(exit) else { return };
            let turn = [-direction(network, first), direction(network, exit)];
            let [right, left] = corners.map(|at| network.end_point(exit) + turned(at - network.end_point(first), turn));
            joints.extend([(exit, [left, right]), (next, [right, left])]);
            entrance = next;
        }
    }

    /// Moves the right and left edge of a range of a lane. Gives how far each has moved.
    pub fn apply(&self, network: &Network, lane: LaneId, range: [f64; 2], sides: &mut [Vec<DVec3>; 2]) -> [f64; 2] {
        let ends = End::BOTH.map(|end| LaneEnd { lane, end });
        let mut shifts = [0.0_f64; 2];
        if !ends.iter().any(|end| self.0.contains_key(end)) {
            return shifts;
        }
        let steps = sides[0].windows(2).map(polyline::length);
        let walked: Vec<_> = [0.0]
            .into_iter()
            .chain(steps)
            .scan(0.0, |sum, step| Some(*sum + step).inspect(|new| *sum = *new))
            .collect();
        let total = walked[walked.len() - 1].max(f64::MIN_POSITIVE);
        for (end, &[right, left]) in ends.into_iter().filter_map(|end| Some((end, self.0.get(&end)?))) {
            let (from, targets) = (network.s_at(end), if end.end == End::End { [right, left] } else { [left, right] });
            let to = blend_end(network, end, targets).unwrap_or(network.s_at(end.opposite()));
            let heading = |s| network.direction(lane, s);
            let weight = |s: f64| if s == from { 1.0 } else { ((to - s) / (to - from)).clamp(0.0, 1.0) };
            // The cut may lie a little off the end of the blend.
            if range.iter().all(|s| weight(*s) < 0.05) {
                continue;
            }
            for (side, own) in network.edges(lane, from).into_iter().enumerate() {
                let offset = targets[side] - own;
                // Joining moves a corner that is this near, together with its neighbour's.
                if offset.length() <= MAX_GAP {
                    continue;
                }
                shifts[side] = shifts[side].max(offset.length());
                for (point, walked) in sides[side].iter_mut().zip(&walked) {
                    let s = range[0] + (range[1] - range[0]) * walked / total;
                    *point += turned(offset, [heading(from), heading(s)]) * weight(s);
                }
            }
        }
        shifts
    }
}
