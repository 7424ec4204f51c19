//! Fits the curves of each road.

mod borders;
mod cuts;
mod deviation;
mod frames;
mod plan;
mod profile;
mod reference_line;
mod spans;
mod surface;

use glam::DVec3;
use roadlens_geometry::Station;
use roadlens_source::parallel;

pub use self::plan::{Form, Geometry};
use self::{borders::Border, cuts::Cut, frames::Frames, surface::Surface};
use crate::{
    Losses,
    layout::{Graph, Layout, Road, Track},
    source_lanes::Stretch,
};

/// OpenDRIVE does not link a lane of no width, so none is narrower than this.
const MIN_WIDTH: f64 = 0.002;

/// The part of a road's lane that comes from one stretch.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The stretch is in the road's direction.
    pub stretch: Stretch,
    /// This is the road's s.
    pub range: [f64; 2],
    /// Where its stretch follows another, their corners lie up to this far from where the file has the joint.
    pub slant: f64,
}

pub struct Shape {
    pub plan: Vec<Geometry>,
    pub frames: Frames,
    pub surface: Surface,
    /// Each lane has a span for the stretch before it, for each of its own, and for the one after it. The first and the
    /// last are the wedges that it has taken over. Any of them may be empty.
    pub spans: Vec<Vec<Span>>,
}

fn spans(graph: &Graph, track: &Track, frames: &Frames) -> Vec<Span> {
    let own: Vec<_> = track.slots.iter().map(|slot| graph.stretch(*slot)).collect();
    let locate = |stretch: Stretch, fraction: f64, near: f64| {
        frames.locate(graph.lanes.network.centre(stretch.lane(), stretch.s_at(fraction)), near)
    };
    let slant = |stretch: Stretch, fraction: f64, s: f64| {
        let corners = graph.lanes.network.edges(stretch.lane(), stretch.s_at(fraction));
        corners.into_iter().map(|corner| frames.at(s).ahead(corner).abs()).fold(0.0, f64::max)
    };
    let ([before, after], length) = (track.beyond.map(|slot| slot.map(|slot| graph.stretch(slot))), frames.length());
    let mut reached = before.map_or(0.0, |_| locate(own[0], 0.0, 0.0));
    let mut spans = vec![Span { stretch: before.unwrap_or(own[0]), range: [0.0, reached], slant: 0.0 }];
    for (index, &stretch) in own.iter().enumerate() {
        let is_open = index + 1 == own.len() && after.is_none();
        let end = if is_open { length } else { locate(stretch, 1.0, reached + stretch.length()).max(reached) };
        spans.push(Span {
            stretch,
            range: [reached, end],
            slant: slant(stretch, 0.0, if index == 0 { 0.0 } else { reached }),
        });
        reached = end;
    }
    let last = own[own.len() - 1];
    spans.push(Span { stretch: after.unwrap_or(last), range: [reached, length], slant: slant(last, 1.0, length) });
    spans
}

impl Shape {
    fn new(graph: &Graph, road: &Road, borders: &[Border], cuts: &[Cut; 2]) -> Self {
        let cut = |(index, border): (usize, &Border)| {
            border.between(cuts.each_ref().map(|it| (it.corners[index], it.forward)))
        };
        let (borders, tolerance) = (Vec::from_iter(borders.iter().enumerate().map(cut)), graph.lanes.tolerance);
        let (plan, sections) = reference_line::choose(&borders, cuts, road.right_count, tolerance);
        let surface = Surface::new(&sections, road.right_count, tolerance);
        let spans = road.tracks.iter().map(|track| spans(graph, track, &sections.frames)).collect();
        Self { plan, frames: sections.frames, surface, spans }
    }

    /// Gives the point of the reference line at an s.
    pub fn point(&self, s: f64) -> DVec3 {
        self.frames.at(s).point.extend(self.surface.elevation.value(Station::At(s)))
    }
}

pub fn fit(layout: &Layout, losses: &mut Losses) -> Vec<Shape> {
    let graph = &layout.graph;
    let borders = parallel::map(&layout.roads, |road| {
        Vec::from_iter((0..=road.tracks.len()).map(|index| Border::new(graph, road, index)))
    });
    let (cuts, indices) = (cuts::cuts(layout, &borders), Vec::from_iter(0..layout.roads.len()));
    let shapes = parallel::map(&indices, |at| Shape::new(graph, &layout.roads[*at], &borders[*at], &cuts[*at]));
    deviation::add_losses(layout, &shapes, losses);
    shapes
}
