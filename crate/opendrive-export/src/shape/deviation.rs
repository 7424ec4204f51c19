//! Measures how far the fitted lanes lie from the source's, both ways round.

use std::collections::BTreeMap;

use glam::DVec3;
use roadlens_geometry::{LineIndex, polyline};
use roadlens_network::{End, LaneId, Side};
use roadlens_source::parallel;

use super::Shape;
use crate::{
    Losses,
    layout::{Graph, Layout, Road},
    lines::end_point,
    losses::add_distance,
    source_lanes::SourceLanes,
};

/// Edges and centres are measured at steps of this many metres.
const EDGE_STEP: f64 = 0.1;
const CENTRE_STEP: f64 = 2.0;
/// Fitted lines are thinned to this share of the tolerance before they are indexed.
const THINNING: f64 = 0.01;
/// A centre that is worked out from the edges may differ by this much in a corner, though no edge has moved.
const SAME_CENTRE: f64 = 0.25;

/// Tells how far each of a road's lanes strays from the lanes that it was made from.
fn of_road(graph: &Graph, road: &Road, shape: &Shape) -> Vec<(LaneId, f64)> {
    let mut found = Vec::new();
    for (index, track) in road.tracks.iter().enumerate() {
        let beyond = End::BOTH.map(|end| track.extension(graph, end)).concat();
        // An open end is a part of the lane's outline too, which a taper follows.
        let open = End::BOTH.into_iter().filter(|end| track.beyond[*end as usize].is_none());
        let tips = open.map(|end| (graph.stretch(track.end_slot(end)), end as usize as f64));
        let tips = tips.map(|(own, fraction)| graph.lanes.network.edges(own.lane(), own.s_at(fraction)).to_vec());
        for side in Side::BOTH {
            let edges = track.slots.iter().chain(&beyond).map(|slot| graph.lanes.edge(graph.stretch(*slot), side));
            let (source, border) =
                (LineIndex::new(edges.chain(tips.clone())), &shape.surface.borders[index + side as usize]);
            for span in &shape.spans[index] {
                let [first, past] = span.range.map(|s| shape.frames.all.partition_point(|frame| frame.s < s));
                found.push((span.stretch.lane(), source.furthest(&border[first..=past.min(border.len() - 1)])));
            }
        }
    }
    found
}

/// Tells how far a source lane's edges and its centre lie from those of any road, since another than its own may have
/// taken over its ends.
fn of_lane(lanes: &SourceLanes, lane: LaneId, [borders, middles]: &[LineIndex; 2]) -> [f64; 2] {
    let whole = lanes.whole(lanes.network.directed_lane(lane));
    let [right, left] = Side::BOTH.map(|side| polyline::densified(&lanes.edge(whole, side), EDGE_STEP));
    // Where an end is slanted, the middle of the lane is not between its edges.
    let margin = |end| (end_point(&right, end).distance(end_point(&left, end)) / whole.length()).min(0.5);
    let inner = whole.between([margin(End::Start), 1.0 - margin(End::End)].map(|fraction| whole.s_at(fraction)));
    let centre: Vec<_> = lanes.steps(inner, CENTRE_STEP).0.map(|s| lanes.network.centre(lane, s)).collect();
    [borders.furthest(&right).max(borders.furthest(&left)), middles.furthest(&centre)]
}

pub fn add_losses(layout: &Layout, shapes: &[Shape], losses: &mut Losses) {
    let (lanes, mut moves) = (layout.graph.lanes, BTreeMap::new());
    let roads: Vec<_> = layout.roads.iter().zip(shapes).collect();
    for (lane, distance) in parallel::map(&roads, |(road, shape)| of_road(&layout.graph, road, shape)).concat() {
        add_distance(&mut moves, lane, distance);
    }
    let thinned = |mut line: Vec<DVec3>| {
        polyline::simplify(&mut line, THINNING * lanes.tolerance, |point| [*point]);
        line
    };
    let middle = |pair: &[Vec<DVec3>]| pair[0].iter().zip(&pair[1]).map(|(a, b)| a.midpoint(*b)).collect();
    let fitted = [
        LineIndex::new(shapes.iter().flat_map(|shape| &shape.surface.borders).cloned().map(thinned)),
        LineIndex::new(shapes.iter().flat_map(|shape| shape.surface.borders.windows(2)).map(middle).map(thinned)),
    ];
    let ids: Vec<_> = lanes.ids().collect();
    for (&lane, [edges, centre]) in ids.iter().zip(parallel::map(&ids, |lane| of_lane(lanes, *lane, &fitted))) {
        add_distance(&mut moves, lane, edges);
        losses.off_centre.extend((centre > SAME_CENTRE + moves[&lane]).then_some((lane, centre)));
    }
    moves.retain(|_, distance| *distance > lanes.tolerance);
    losses.moved = moves;
}
