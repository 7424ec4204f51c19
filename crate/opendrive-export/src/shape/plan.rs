//! Fits a reference line, whose heading is continuous, to a polyline.

use glam::{DVec2, DVec3};
use roadlens_geometry::{Cubic, Curve, polyline};

use super::spans;
use crate::lines::{self, TURNING_ROOM};

const STEP: f64 = 0.5;
const MIN_STEPS: usize = 8;
/// A record that is written as a line or an arc turns or ends no further from its neighbour than this.
const SAME_HEADING: f64 = 1e-6;
const MIN_TURNING_LENGTH: f64 = 4.0;
const MIN_LENGTH: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// The arc has this curvature, which is zero for a line.
    Arc(f64),
    /// These are u and v, for a parameter from 0 to 1.
    Cubic([Cubic; 2]),
}

#[derive(Clone, Debug)]
pub struct Geometry {
    pub start: DVec2,
    pub heading: f64,
    pub form: Form,
    pub curve: Curve,
}

/// A point with a direction.
#[derive(Clone, Copy)]
struct Knot {
    point: DVec2,
    direction: DVec2,
}

/// Gives the coefficients of the cubic between two knots, from the first power on. It is as near to an arc as it can be.
fn hermite([from, to]: [Knot; 2]) -> [DVec2; 3] {
    let chord = to.point - from.point;
    let half_turn = ((1.0 + from.direction.dot(to.direction)) / 2.0).max(0.0).sqrt();
    let [first, last] = [from, to].map(|knot| knot.direction * chord.length() * 2.0 / (1.0 + half_turn));
    [first, 3.0 * chord - 2.0 * first - last, first + last - 2.0 * chord]
}

fn follows(knots: &[Knot], tolerance: f64) -> bool {
    let (first, steps) = (knots[0], knots.len() - 1);
    let [b, c, d] = hermite([first, knots[steps]]);
    knots.iter().enumerate().all(|(index, knot)| {
        let miss = |p: f64| knot.point - first.point - p * (b + p * (c + p * d));
        let velocity = |p: f64| b + p * (2.0 * c + p * 3.0 * d);
        let closer = |p: f64| (p + miss(p).dot(velocity(p)) / velocity(p).length_squared()).clamp(0.0, 1.0);
        let p = closer(closer(index as f64 / steps as f64));
        miss(p).length() <= tolerance && velocity(p).dot(knot.direction) > 0.0
    })
}

impl Geometry {
    fn between(ends @ [from, to]: [Knot; 2]) -> Self {
        let (chord, heading) = (to.point - from.point, from.direction.to_angle());
        let angle = |a: DVec2, b: DVec2| a.perp_dot(b).atan2(a.dot(b));
        let [first, second] = [angle(from.direction, chord), angle(chord, to.direction)];
        let (form, curve) = if chord.length() < MIN_LENGTH || first.abs().max(second.abs()) < SAME_HEADING {
            (Form::Arc(0.0), Curve::arc(0.0, chord.length().max(MIN_LENGTH)))
        } else if (first - second).abs() < SAME_HEADING && first.abs() < 2.0 {
            let curvature = 2.0 * first.sin() / chord.length();
            (Form::Arc(curvature), Curve::arc(curvature, 2.0 * first / curvature))
        } else {
            let [b, c, d] = hermite(ends).map(|term| DVec2::from_angle(-heading).rotate(term));
            let cubics = [Cubic([0.0, b.x, c.x, d.x]), Cubic([0.0, 0.0, c.y, d.y])];
            (Form::Cubic(cubics), Curve::parametric(cubics, 1.0, Curve::parametric(cubics, 1.0, 1.0).true_length()))
        };
        Self { start: from.point, heading, form, curve: curve.placed(from.point, heading) }
    }
}

/// Filters evenly spaced points with a Gaussian of `sigma` steps. They are mirrored through the ends, which so stay.
fn blurred(points: &[DVec2], sigma: f64) -> Vec<DVec2> {
    let last = points.len() as isize - 1;
    let reach = ((3.0 * sigma).ceil() as isize).min(last);
    let weights: Vec<_> = (-reach..=reach).map(|away| (away, (-0.5 * (away as f64 / sigma).powi(2)).exp())).collect();
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    let at = |index: isize| match index.clamp(0, last) {
        end if end != index => 2.0 * points[end as usize] - points[(2 * end - index) as usize],
        _ => points[index as usize],
    };
    (0..=last).map(|index| weights.iter().map(|(away, weight)| at(index + away) * weight / total).sum()).collect()
}

/// Adds back what a blur takes from bends, which it would otherwise cut.
fn smoothed(points: &[DVec2], sigma: f64) -> Vec<DVec2> {
    let once = blurred(points, sigma);
    blurred(&once, sigma).into_iter().zip(once).map(|(twice, once)| 2.0 * once - twice).collect()
}

/// Bends a line near its first point, so that it sets out in a direction.
fn aim(points: &mut [DVec2], direction: DVec2, step: f64, width: f64) {
    let change = direction - (points[1] - points[0]).normalize_or_zero();
    let reach = (TURNING_ROOM * change.length() * width).max(MIN_TURNING_LENGTH).min(step * (points.len() - 1) as f64);
    for (index, point) in points.iter_mut().enumerate() {
        let walked = index as f64 * step;
        *point += change * walked * (1.0 - walked / reach).max(0.0).powi(2);
    }
}

/// The result has the ends of the line, with the given directions. `smoothing` is the length over which corners are
/// rounded.
pub fn fit(line: &[DVec3], directions: [DVec2; 2], width: f64, smoothing: f64, tolerance: f64) -> Vec<Geometry> {
    let (length, origin) = (polyline::length(line), line[0].truncate());
    let steps = lines::step_count(length, line.len(), STEP).max(MIN_STEPS);
    let even: Vec<_> = lines::resampled(line, steps).into_iter().map(|point| point.truncate() - origin).collect();
    let knot = |point: DVec2, direction| Knot { point: origin + point, direction };
    let (ends, step) = ([knot(even[0], directions[0]), knot(even[steps], directions[1])], length / steps as f64);
    if length < STEP {
        return vec![Geometry::between(ends)];
    }
    let mut points = smoothed(&even, smoothing / step);
    for direction in [directions[0], -directions[1]] {
        aim(&mut points, direction, step, width);
        points.reverse();
    }
    let inner = points.windows(3).map(|near| knot(near[1], (near[2] - near[0]).normalize_or(directions[0])));
    let knots: Vec<_> = [ends[0]].into_iter().chain(inner).chain([ends[1]]).collect();
    let span = |[from, to]: [usize; 2]| (to == from + 1 || follows(&knots[from..=to], tolerance)).then_some(to);
    spans::divide(steps, span).into_iter().map(|(from, to)| Geometry::between([knots[from], knots[to]])).collect()
}

/// Gives the one arc that sets out from a point and meets, at a right angle, the line across another.
pub fn arc([from, to]: [DVec2; 2], directions: [DVec2; 2], keeps_start: bool) -> Option<Geometry> {
    let along = (directions[0] + directions[1]).try_normalize().filter(|along| along.dot(directions[0]) > 0.5)?;
    let across = directions[usize::from(keeps_start)];
    let chord = Some((to - from).dot(across) / along.dot(across)).filter(|length| *length > MIN_LENGTH)? * along;
    let points = if keeps_start { [from, from + chord] } else { [to - chord, to] };
    Some(Geometry::between([0, 1].map(|end| Knot { point: points[end], direction: directions[end] })))
}
