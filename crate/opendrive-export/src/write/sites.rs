//! Finds the road, and the place on it, that a signal or an object is written to.

use glam::DVec3;
use roadlens_network::{DirectedLane, SignalId};
use rstar::{RTree, primitives::GeomWithData};

use crate::{
    layout::Layout,
    shape::{Shape, Span},
};

const FRAMES_PER_POINT: usize = 4;

/// Where a rule takes effect on one lane of a road.
#[derive(Clone, Copy, Debug)]
pub struct LanePlace {
    pub rule: SignalId,
    /// The map has the rule take effect here, which may be past the road's end.
    pub point: DVec3,
    pub road: usize,
    pub lane: usize,
    pub s: f64,
    /// The traffic that is meant runs with s.
    pub is_forward: bool,
}

/// A point in a road's coordinates. Past the road's end it is only near the point.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub road: usize,
    pub s: f64,
    pub t: f64,
    pub z_offset: f64,
}

type Tree = RTree<GeomWithData<[f64; 3], (usize, f64)>>;

pub struct Sites<'a> {
    shapes: &'a [Shape],
    /// The first tree has points along the ordinary roads, and the second along the connecting roads.
    trees: [Tree; 2],
    /// Each source lane has its spans, each with its road and its lane there.
    spans: Vec<Vec<(usize, usize, Span)>>,
}

impl<'a> Sites<'a> {
    pub fn new(layout: &Layout, shapes: &'a [Shape]) -> Self {
        let (mut points, mut spans) =
            ([Vec::new(), Vec::new()], vec![Vec::new(); layout.graph.lanes.network.lanes.len()]);
        for (index, (road, shape)) in layout.roads.iter().zip(shapes).enumerate() {
            let along =
                shape.frames.all.iter().zip(&shape.surface.borders[road.tracks.len() / 2]).step_by(FRAMES_PER_POINT);
            let leaves = along.map(|(frame, point)| GeomWithData::new(point.to_array(), (index, frame.s)));
            points[usize::from(road.junction.is_some())].extend(leaves);
            for (lane, all) in shape.spans.iter().enumerate() {
                all[1..all.len() - 1]
                    .iter()
                    .for_each(|span| spans[span.stretch.lane().index()].push((index, lane, *span)));
            }
        }
        Self { shapes, trees: points.map(RTree::bulk_load), spans }
    }

    /// Gives the site on the nearest ordinary or connecting road, with the distance to that road.
    fn on(&self, is_connecting: bool, point: DVec3) -> Option<(Site, f64)> {
        let nearest = self.trees[usize::from(is_connecting)].nearest_neighbor(point.to_array())?;
        let ((road, near), shape) = (nearest.data, &self.shapes[nearest.data.0]);
        let s = shape.frames.locate(point, near);
        let site = Site { road, s, t: shape.frames.at(s).aside(point), z_offset: point.z - shape.point(s).z };
        Some((site, point.distance(DVec3::from(*nearest.geom()))))
    }

    pub fn nearest(&self, point: DVec3) -> Option<Site> {
        let both = [false, true].into_iter().filter_map(|is_connecting| self.on(is_connecting, point));
        both.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(site, _)| site)
    }

    pub fn in_junction(&self, point: DVec3, reach: f64) -> Option<Site> {
        self.on(true, point).filter(|(_, distance)| *distance <= reach).map(|(site, _)| site)
    }

    /// Gives the place nearest to a point on every copy of a source lane. `s` is the lane's own, and is near the point.
    pub fn on_lane(&self, rule: SignalId, directed_lane: DirectedLane, s: f64, point: DVec3) -> Vec<LanePlace> {
        let spans = &self.spans[directed_lane.lane.index()];
        let miss = |span: &Span| (span.stretch.range[0] - s).max(s - span.stretch.range[1]);
        let nearest = spans.iter().map(|(.., span)| span).min_by(|a, b| miss(a).total_cmp(&miss(b)));
        let place = |&(road, lane, Span { stretch, range: [from, to], .. }): &(usize, usize, Span)| {
            let s = self.shapes[road].frames.locate(point, from + (to - from) * stretch.fraction_at(s).min(1.0));
            LanePlace { rule, point, road, lane, s, is_forward: stretch.directed_lane == directed_lane }
        };
        let is_copy =
            |(.., span): &&(usize, usize, Span)| nearest.is_some_and(|it| it.stretch.range == span.stretch.range);
        spans.iter().filter(is_copy).map(place).collect()
    }
}
