//! Paints the boundaries of lanes. The format leaves widths and dashes to the application.

use roadlens_geometry::polyline;
use roadlens_network::{Dashes, LaneId, Marking, Paint, Side};

use super::Lowered;
use crate::model::{Boundary, Line, Role};

const WIDTH: f64 = 0.15;
const DASHES: Dashes = Dashes { origin: 0.0, length: 3.0, period: 7.5 };
/// Lines side by side have their middles this far apart.
const SPACING: f64 = 0.25;
const MAX_LINES: usize = 4;
/// Boundaries that are nowhere further apart are one line on the road.
const SAME_LINE: f64 = 0.3;

/// Gives each range of the lane's s with its lines. The first lines also hold before their start.
pub fn stretches(boundary: &Boundary, lane_length: f64) -> impl Iterator<Item = ([f64; 2], &[Line])> {
    let scale = lane_length / polyline::length(&boundary.points).max(f64::MIN_POSITIVE.sqrt());
    let start = move |at: usize| match boundary.lines.get(at) {
        _ if at == 0 => 0.0,
        Some((s, _)) => (s * scale).clamp(0.0, lane_length),
        None => lane_length,
    };
    let all = boundary.lines.iter().enumerate().map(move |(at, (_, lines))| ([start(at), start(at + 1)], &lines[..]));
    all.filter(|([start, end], _)| start < end)
}

fn is_same_line(own: &Boundary, other: &Boundary) -> bool {
    let is_reversed = !polyline::run_alike(&own.points, &other.points);
    let meets = |fraction: f64| {
        let theirs = polyline::at_fraction(&other.points, if is_reversed { 1.0 - fraction } else { fraction });
        polyline::at_fraction(&own.points, fraction).distance(theirs) <= SAME_LINE
    };
    let [own_lines, their_lines] = [own, other].map(|it| it.lines.iter().map(|(_, lines)| lines));
    let is_alike = if is_reversed { own_lines.eq(their_lines.rev()) } else { own_lines.eq(their_lines) };
    is_alike && !other.is_virtual && [0.0, 0.5, 1.0].into_iter().all(meets)
}

impl Lowered<'_> {
    pub(super) fn add_markings(&mut self, boundaries: &[[Boundary; 2]]) {
        for &(lane, index) in &self.lanes {
            let references = self.map.elements[index].references.iter();
            let beside = references.filter(|it| matches!(it.role, Role::Neighbour { .. } | Role::SelfReverse));
            let earlier: Vec<LaneId> =
                beside.filter_map(|it| self.lane(it.target?)).filter(|other| *other < lane).take(MAX_LINES).collect();
            let first = self.network.markings.len();
            for (edge, boundary) in Side::BOTH.into_iter().zip(&boundaries[lane.index()]) {
                // Both lanes state the line between them, whose dashes would fill one another's gaps.
                let mut others = earlier.iter().flat_map(|other| &boundaries[other.index()]);
                if boundary.is_virtual || others.any(|other| is_same_line(boundary, other)) {
                    continue;
                }
                for (range, lines) in stretches(boundary, self.network[lane].length()) {
                    let lines = &lines[..lines.len().min(MAX_LINES)];
                    for (at, line) in lines.iter().enumerate() {
                        let (paint, is_dotted) = match *line {
                            Line::Unknown => continue,
                            Line::Kerb => (Paint::Kerb, false),
                            Line::Painted { is_yellow, is_dotted } => {
                                (if is_yellow { Paint::Yellow } else { Paint::White }, is_dotted)
                            }
                        };
                        self.network.add_marking(Marking {
                            lane,
                            edge,
                            owner: self.network[lane].name.clone(),
                            ordinal: (self.network.markings.len() - first) as u32,
                            range,
                            offset: ((lines.len() - 1) as f64 / 2.0 - at as f64) * SPACING,
                            sway: None,
                            width: WIDTH,
                            paint,
                            dashes: is_dotted.then_some(Dashes { origin: range[0], ..DASHES }),
                            span: boundary.span,
                        });
                    }
                }
            }
        }
    }
}
