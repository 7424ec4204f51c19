//! The lines between a road's lanes, strung together from those of its groups.

use glam::{DVec2, DVec3};
use roadlens_geometry::{pair_up, polyline};
use roadlens_network::{End, Side};

use crate::{
    layout::{Graph, Road, Slot},
    lines::{end_direction, end_point},
};

/// A step between linked edges is spread over this many times its size.
const TAPER: f64 = 10.0;
const MIN_TAPER: f64 = 1.0;
/// An end is a taper where it goes further along its lane than this many times its width.
const TAPERED: f64 = 1.0;
/// An edge is followed past its end unless it meets the cut at a lower cosine.
const MIN_SLANT: f64 = 0.5;

/// A border of a road. It runs on along the lanes beyond, so that it can be cut square near each end.
pub struct Border {
    points: Vec<DVec3>,
    /// These are the indices of the points at which the road's own lanes begin and end.
    own: [usize; 2],
}

/// Gives one edge of a slot. Where it has a neighbour there, the two meet midway.
fn edge(graph: &Graph, slot: Slot, side: Side) -> Vec<DVec3> {
    let own = graph.lanes.edge(graph.stretch(slot), side);
    let index = slot.index.checked_add_signed(side.sign() as isize).filter(|index| *index < graph.lane_count(slot.of));
    let Some(other) = index.map(|index| graph.lanes.edge(graph.stretch(Slot { index, ..slot }), side.opposite()))
    else {
        return own;
    };
    if own == other {
        return own;
    }
    let [right, left] = if side == Side::Left { [own, other] } else { [other, own] };
    pair_up([&right, &left]).into_iter().map(|[a, b]| a.point.midpoint(b.point)).collect()
}

/// Moves one end of a line, and less and less of it from there on. The other end stays.
pub fn shift_end(line: &mut Vec<DVec3>, end: End, shift: DVec3) {
    if shift.length() < 1e-6 {
        return;
    }
    if end == End::End {
        line.reverse();
    }
    let reach = (TAPER * shift.length()).max(MIN_TAPER).min(polyline::length(line));
    let (mut walked, mut before) = (0.0, line[0]);
    line[0] += shift;
    for index in 1..line.len() {
        let (point, step) = (line[index], polyline::length(&[before, line[index]]));
        if walked + step >= reach - 1e-6 {
            line.splice(
                index..index,
                (walked + step > reach + 1e-6).then(|| before.lerp(point, (reach - walked) / step)),
            );
            break;
        }
        (walked, before) = (walked + step, point);
        line[index] += shift * (1.0 - walked / reach);
    }
    if end == End::End {
        line.reverse();
    }
}

/// Closes the step between two linked edges. The first takes `share` of it.
fn meet(before: &mut Vec<DVec3>, after: &mut Vec<DVec3>, share: f64) {
    let step = after[0] - end_point(before, End::End);
    if step.length() < 1e-6 {
        return;
    }
    let along = (end_direction(before, End::End) + end_direction(after, End::Start)).normalize_or_zero().extend(0.0);
    let aside = step.reject_from_normalized(along);
    shift_end(before, End::End, aside * share);
    shift_end(after, End::Start, aside * (share - 1.0));
    let tip = end_point(before, End::End);
    let behind = after[..after.len() - 1].iter().take_while(|point| (**point - tip).dot(along) <= 0.0).count();
    after.splice(..behind, [tip]);
}

/// A lane whose end runs more along it than across it tapers to its further corner.
fn taper(line: &mut Vec<DVec3>, end: End, corner: DVec3) {
    let outward = end_direction(line, end) * if end == End::End { 1.0 } else { -1.0 };
    let step = (corner - end_point(line, end)).truncate();
    if step.dot(outward) > TAPERED * step.perp_dot(outward).abs() {
        line.insert(if end == End::End { line.len() } else { 0 }, corner);
    }
}

impl Border {
    /// The borders count from the right.
    pub fn new(graph: &Graph, road: &Road, index: usize) -> Self {
        let beside = [(Some(index), Side::Right), (index.checked_sub(1), Side::Left)];
        let beside = Vec::from_iter(beside.into_iter().filter_map(|(at, side)| Some((road.tracks.get(at?)?, side))));
        let [first, last] = End::BOTH.map(|end| {
            let linked = beside.iter().find(|(track, _)| track.beyond[end as usize].is_some());
            let slots = linked.map(|(track, side)| track.extension(graph, end).into_iter().map(|slot| (slot, *side)));
            Vec::from_iter(slots.into_iter().flatten())
        });
        let own = beside[0].0.slots.iter().map(|slot| (*slot, beside[0].1));
        let slots: Vec<_> = first.iter().rev().copied().chain(own).chain(last.iter().copied()).collect();
        let mut edges: Vec<_> = slots.iter().map(|(slot, side)| edge(graph, *slot, *side)).collect();
        for next in 1..slots.len() {
            // An ordinary road stays where it is, since several connecting roads may meet it.
            let [before, after] = [next - 1, next].map(|at| f64::from(u8::from(graph.in_junction(slots[at].0.of))));
            let (earlier, later) = edges.split_at_mut(next);
            meet(&mut earlier[next - 1], &mut later[0], 0.5 + (before - after) / 2.0);
        }
        let [head, tail] = [&edges[..first.len()], &edges[edges.len() - last.len()..]]
            .map(|part| part.iter().map(Vec::len).sum::<usize>());
        let mut points = edges.concat();
        for end in End::BOTH.into_iter().filter(|end| beside.len() == 1 && [&first, &last][*end as usize].is_empty()) {
            let (track, side) = beside[0];
            taper(&mut points, end, end_point(&edge(graph, track.end_slot(end), side.opposite()), end));
        }
        Self { own: [head, points.len() - tail - 1], points }
    }

    /// Gives the part along the road's own lanes.
    pub fn own(&self) -> &[DVec3] {
        &self.points[self.own[0]..=self.own[1]]
    }

    /// Gives the direction at an end of the road's own lanes, halfway to that of the lanes beyond.
    pub fn direction(&self, end: End) -> DVec2 {
        let beyond = if end == End::Start { &self.points[..=self.own[0]] } else { &self.points[self.own[1]..] };
        (end_direction(self.own(), end) + end_direction(beyond, end.opposite())).normalize_or_zero()
    }

    /// Finds where the border crosses a line near one end of the road. Gives the point, and the index of the first
    /// vertex past it.
    pub fn crossing(&self, end: End, origin: DVec2, forward: DVec2) -> (DVec3, usize) {
        let ahead = |point: &DVec3| (point.truncate() - origin).dot(forward);
        let (points, from) = (&self.points, self.own[end as usize]);
        let is_ahead = ahead(&points[from]) > 0.0;
        // The search ends where the border turns away, as a bend may bring it back to the line far from here.
        let mut nearest = from;
        while let Some(next) = nearest.checked_add_signed(if is_ahead { -1 } else { 1 }).filter(|at| *at < points.len())
        {
            let [here, there] = [nearest, next].map(|at| ahead(&points[at]));
            if (there > 0.0) != is_ahead {
                return (points[nearest].lerp(points[next], here / (here - there)), nearest.max(next));
            }
            if there.abs() > here.abs() + 0.1 {
                break;
            }
            nearest = next;
        }
        let (part, tip) = if is_ahead { (&points[nearest..], End::Start) } else { (&points[..=nearest], End::End) };
        let along = Some(end_direction(part, tip)).filter(|along| along.dot(forward) > MIN_SLANT).unwrap_or(forward);
        let point = points[nearest] - (along * ahead(&points[nearest]) / along.dot(forward)).extend(0.0);
        (point, nearest + usize::from(!is_ahead))
    }

    /// Gives the border from one corner to the other. Each corner comes with the road's direction there.
    pub fn between(&self, corners: [(DVec3, DVec2); 2]) -> Vec<DVec3> {
        let [(first, from), (last, to)] =
            End::BOTH.map(|end| self.crossing(end, corners[end as usize].0.truncate(), corners[end as usize].1));
        let mut line = [&[first], &self.points[from.min(to)..to], &[last]].concat();
        shift_end(&mut line, End::Start, corners[0].0 - first);
        shift_end(&mut line, End::End, corners[1].0 - last);
        let past = line.len() - 1;
        (line[0], line[past]) = (corners[0].0, corners[1].0);
        line
    }
}
