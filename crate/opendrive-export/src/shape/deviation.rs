//! Measures how far the fitted lanes lie from the source's, both ways round.

use std::collections::BTreeMap;

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{End, LaneId, Side};

use super::Shape;
use crate::{
    Losses,
    layout::{Graph, Layout, Road, Slot},
    lines::LineIndex,
    losses::add_distance,
};

const STEP: f64 = 0.5;
/// A centre that is worked out from the edges may differ by this much in a corner, though no edge has moved.
const SAME_CENTRE: f64 = 0.25;

/// What one road shows of the lanes in it.
#[derive(Default)]
pub struct Deviations {
    /// The fitted edges lie this far from the source's.
    outward: Vec<(LaneId, f64)>,
    /// The points along a slot's right edge, centre and left edge lie this far from this road's. Another road may be
    /// nearer to some.
    inward: Vec<(Slot, [Vec<f32>; 3])>,
}

/// Gives points along the right edge, the centre and the left edge.
fn probes(graph: &Graph, slot: Slot) -> [Vec<DVec3>; 3] {
    let (lanes, stretch) = (graph.lanes, graph.stretch(slot));
    let [right, left] = Side::BOTH.map(|side| polyline::densified(&lanes.edge(stretch, side), STEP));
    // Where an end is slanted, the middle of the lane is not between its edges.
    let margin = (right[0].distance(left[0]) / stretch.length()).min(0.5);
    let inner = stretch.between([margin, 1.0 - margin].map(|fraction| stretch.s_at(fraction)));
    [right, lanes.steps(inner, 4.0 * STEP).0.map(|s| lanes.network.centre(stretch.lane(), s)).collect(), left]
}

pub fn measure(graph: &Graph, road: &Road, shape: &Shape) -> Deviations {
    let (borders, mut found) = (&shape.surface.borders, Deviations::default());
    let fitted: Vec<_> = borders.iter().map(|border| LineIndex::new([&border[..]])).collect();
    for (index, track) in road.tracks.iter().enumerate() {
        let middle: Vec<_> = borders[index].iter().zip(&borders[index + 1]).map(|(a, b)| a.midpoint(*b)).collect();
        let lines = [&fitted[index], &LineIndex::new([&middle[..]]), &fitted[index + 1]];
        let beyond = End::BOTH.map(|end| track.extension(graph, end)).concat();
        let slots = || track.slots.iter().chain(&beyond).copied();
        for slot in slots() {
            // All roads must take a slot's points in the same order.
            let (same, mut lines) = (slot.min(graph.reversed(slot)), lines);
            if same != slot {
                lines.reverse();
            }
            let probes = probes(graph, same);
            let distances = |at: usize| probes[at].iter().map(|probe| lines[at].distance(*probe) as f32).collect();
            found.inward.push((same, [0, 1, 2].map(distances)));
        }
        // An open end is a part of the lane's outline too, which a taper follows.
        let open = End::BOTH.into_iter().filter(|end| track.beyond[*end as usize].is_none());
        let tips = open.map(|end| (graph.stretch(track.end_slot(end)), end as usize as f64));
        let tips: Vec<_> = tips.map(|(own, fraction)| graph.lanes.network.edges(own.lane(), own.s_at(fraction))).collect();
        for side in Side::BOTH {
            let edges: Vec<_> = slots().map(|slot| graph.lanes.edge(graph.stretch(slot), side)).collect();
            let source = LineIndex::new(edges.iter().map(Vec::as_slice).chain(tips.iter().map(|tip| &tip[..])));
            for span in &shape.spans[index] {
                let [first, past] = span.range.map(|s| shape.frames.all.partition_point(|frame| frame.s < s));
                let points = &borders[index + side as usize][first..=past.min(shape.frames.all.len() - 1)];
                let furthest = points.iter().map(|point| source.distance(*point)).fold(0.0, f64::max);
                found.outward.push((span.stretch.lane(), furthest));
            }
        }
    }
    found
}

pub fn add_losses(layout: &Layout, all: impl Iterator<Item = Deviations>, losses: &mut Losses) {
    let (mut moves, mut nearest) = (BTreeMap::new(), BTreeMap::<Slot, [Vec<f32>; 3]>::new());
    for Deviations { outward, inward } in all {
        outward.into_iter().for_each(|(lane, distance)| add_distance(&mut moves, lane, distance));
        for (slot, distances) in inward {
            let known = nearest.entry(slot).or_insert_with(|| distances.clone());
            known
                .iter_mut()
                .flatten()
                .zip(distances.iter().flatten())
                .for_each(|(least, own)| *least = least.min(*own));
        }
    }
    for (slot, distances) in nearest {
        let [right, centre, left] = distances.map(|line| f64::from(line.into_iter().fold(0.0, f32::max)));
        let lane = layout.graph.stretch(slot).lane();
        add_distance(&mut moves, lane, right.max(left));
        add_distance(&mut losses.off_centre, lane, centre);
    }
    losses.off_centre.retain(|lane, distance| *distance > SAME_CENTRE + moves[lane]);
    moves.retain(|_, distance| *distance > layout.graph.lanes.tolerance);
    
    losses.moved = moves;
}
