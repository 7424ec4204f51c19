use glam::{DVec2, DVec3};
use roadlens_geometry::{HeightField, Piecewise, Row, Station, Triangle, pair_up, polyline};
use serde::{Deserialize, Serialize};

use crate::{Measure, SampledSurface};

/// Cross lines that fan out from one centre point still each have an s of their own.
const SHORTEST_STEP: f64 = 1e-6;
/// A shorter stretch of the centre has no trustworthy heading.
const SHORTEST_AIM: f64 = 0.05;
/// The turn at a vertex is spread no further than this each way.
const WIDEST_CORNER: f64 = 5.0;
/// Curvature and slope are means over this distance each way.
const WINDOW: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct CrossLine {
    s: f64,
    /// The points are the right edge, the centre and the left edge.
    points: [DVec3; 3],
    /// This says whether each point is one of its line's own vertices.
    is_vertex: [bool; 3],
}

/// One lane between two polylines, as straight lines across it. s is the length of its centre in plan.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct PolylineLane {
    cross_lines: Vec<CrossLine>,
    /// The headings are blended along s.
    headings: Piecewise<f64>,
}

impl PolylineLane {
    /// Takes the right and left bound, and the centre where it is not midway. All run the same way and none is empty.
    pub fn new([right, left]: [&[DVec3]; 2], centre: Option<&[DVec3]>) -> Self {
        let mut cross_lines: Vec<_> = match centre {
            Some(centre) => (pair_up([right, centre, left]).into_iter())
                .map(|stops| {
                    let [right, centre, left] = stops.map(|stop| stop.point);
                    let points = [right, centre.with_z(polyline::foot([right, left], centre).z), left];
                    CrossLine { s: 0.0, points, is_vertex: stops.map(|stop| stop.is_vertex) }
                })
                .collect(),
            None => (pair_up([right, left]).into_iter())
                .map(|[right, left]| CrossLine {
                    s: 0.0,
                    points: [right.point, right.point.midpoint(left.point), left.point],
                    is_vertex: [right.is_vertex, false, left.is_vertex],
                })
                .collect(),
        };
        if let [only] = cross_lines[..] {
            cross_lines.push(only);
        }
        for next in 1..cross_lines.len() {
            let step = (cross_lines[next].points[1] - cross_lines[next - 1].points[1]).truncate().length();
            cross_lines[next].s = cross_lines[next - 1].s + step.max(SHORTEST_STEP);
        }
        Self { headings: headings(&cross_lines), cross_lines }
    }

    pub fn range(&self) -> [f64; 2] {
        [0.0, self.cross_lines[self.cross_lines.len() - 1].s]
    }

    /// Gives the right edge, the centre and the left edge.
    pub(crate) fn cross_line(&self, s: f64) -> [DVec3; 3] {
        let next =
            self.cross_lines.partition_point(|cross_line| cross_line.s <= s).clamp(1, self.cross_lines.len() - 1);
        let (from, to) = (&self.cross_lines[next - 1], &self.cross_lines[next]);
        let fraction = ((s - from.s) / (to.s - from.s)).clamp(0.0, 1.0);
        [0, 1, 2].map(|line| from.points[line].lerp(to.points[line], fraction))
    }

    pub(crate) fn stations(&self) -> impl Iterator<Item = f64> {
        self.cross_lines.iter().map(|cross_line| cross_line.s)
    }

    pub(crate) fn outline(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.cross_lines.iter().map(|cross_line| cross_line.points)
    }

    pub(crate) fn surface(&self) -> SampledSurface {
        let row =
            |cross_line: &CrossLine| Row { s: cross_line.s, points: vec![cross_line.points[0], cross_line.points[2]] };
        SampledSurface { columns: 1, rows: self.cross_lines.iter().map(row).collect() }
    }

    /// Gives the surface over the bounds' own vertices, which the neighbouring lanes have too, so that no crack shows.
    ///
    /// A point between vertices stays only where leaving it out would turn a triangle over.
    pub(crate) fn vertex_surface(&self) -> SampledSurface {
        let mut rows = self.surface().rows;
        for (index, cross_line) in self.cross_lines.iter().enumerate().skip(1) {
            let [right, left] = [0, 1].map(|edge| rows[index - 1].points[edge]);
            let is_ahead = |point| Triangle([right, point, left]).plan_area() >= 0.0;
            match cross_line.is_vertex {
                [false, _, false] => rows[index].points = vec![right, left],
                [false, _, true] if is_ahead(cross_line.points[2]) => rows[index].points[0] = right,
                [true, _, false] if is_ahead(cross_line.points[0]) => rows[index].points[1] = left,
                _ => {}
            }
        }
        SampledSurface { columns: 1, rows }
    }

    pub(crate) fn measure(&self, s: f64, across: f64) -> Measure {
        let [right, centre, left] = self.cross_line(s);
        let position = right.lerp(left, across);
        let knots = self.headings.records();
        let [first, last] = [knots[0].0, knots[knots.len() - 1].0];
        let heading = |s: f64| self.headings.blend(Station::At(s.max(first)), |heading| *heading).unwrap_or(0.0);
        let rate = |value: &dyn Fn(f64) -> f64, [low, high]: [f64; 2]| {
            let [from, to] = [s - WINDOW, s + WINDOW].map(|s| s.clamp(low, high));
            if from < to { (value(to) - value(from)) / (to - from) } else { 0.0 }
        };
        let along = DVec2::from_angle(heading(s));
        let slope = rate(&|s| self.cross_line(s)[1].z, self.range());
        // A cross line need not be square to the lane.
        let (offset, span) = ((position - centre).truncate(), left - right);
        let width = along.perp_dot(span.truncate()).abs();
        Measure {
            position,
            centre,
            s: (s + along.dot(offset)).clamp(0.0, self.range()[1]),
            t: along.perp_dot(offset),
            width,
            reference: None,
            centre_heading: heading(s),
            centre_curvature: rate(&heading, [first, last]),
            slope,
            banking: (span.z - slope * along.dot(span.truncate())).atan2(width),
        }
    }

    /// Gives the same lane, raised by a field.
    pub(crate) fn draped(&self, ground: &HeightField) -> Self {
        let [right, centre, left] = [0, 1, 2].map(|line| {
            let vertices = self
                .cross_lines
                .iter()
                .filter(|cross_line| cross_line.is_vertex[line])
                .map(|cross_line| cross_line.points[line]);
            draped(&vertices.collect::<Vec<_>>(), ground)
        });
        Self::new([&right, &left], Some(&centre[..]).filter(|centre| !centre.is_empty()))
    }
}

/// Each stretch of the centre has its own heading in its middle, and turns toward its neighbours' from there.
fn headings(cross_lines: &[CrossLine]) -> Piecewise<f64> {
    let mut knots: Vec<(f64, f64)> = Vec::with_capacity(cross_lines.len());
    let (mut from, mut direction, mut heading) = (&cross_lines[0], DVec2::X, 0.0);
    for to in cross_lines {
        let chord = (to.points[1] - from.points[1]).truncate();
        if chord.length() >= SHORTEST_AIM {
            heading += direction.perp_dot(chord).atan2(direction.dot(chord));
            let reach = WIDEST_CORNER.min((to.s - from.s) / 2.0);
            knots.extend([(from.s + reach, heading), (to.s - reach, heading)]);
            (from, direction) = (to, chord);
        }
    }
    if knots.is_empty() {
        knots.push((0.0, (cross_lines[0].points[0] - cross_lines[0].points[2]).truncate().perp().to_angle()));
    }
    knots.into_iter().collect()
}

pub(crate) fn draped(line: &[DVec3], ground: &HeightField) -> Vec<DVec3> {
    let points = polyline::densified(line, ground.spacing()).into_iter();
    points.map(|point| point + DVec3::Z * ground.height(point.truncate())).collect()
}
