//! Rings and lines in plan. All points here have a height of 0.

use glam::{DVec2, DVec3};
use roadlens_geometry::{distinct, overlap, polyline};

/// A point this near to a ring lies on it.
const TOUCHING: f64 = 1e-6;
/// A line is cut into about this many parts, to find how much of it a ring covers.
const PARTS: f64 = 50.0;

pub fn closed(ring: &[DVec3]) -> Vec<DVec3> {
    ring.iter().chain(ring.first()).copied().collect()
}

pub fn covers(ring: &[DVec3], point: DVec3) -> bool {
    let joint = || [ring[ring.len() - 1], ring[0]];
    polyline::encloses(ring, point.truncate())
        || (!ring.is_empty() && polyline::distance(ring, point).min(polyline::distance(&joint(), point)) <= TOUCHING)
}

pub fn area(ring: &[DVec3]) -> f64 {
    polyline::area(ring).abs()
}

pub fn common_area(a: &[DVec3], b: &[DVec3]) -> f64 {
    overlap([a, b]).iter().map(|ring| area(ring)).sum()
}

/// Gives the fraction of the first ring that lies inside the second.
pub fn covered_fraction(own: &[DVec3], other: &[DVec3]) -> f64 {
    common_area(own, other) / area(own).max(f64::MIN_POSITIVE)
}

/// Gives the fraction of a line that lies inside a ring.
pub fn covered_length(line: &[DVec3], ring: &[DVec3]) -> f64 {
    let length = polyline::length(line).max(f64::MIN_POSITIVE);
    let points = polyline::densified(line, length / PARTS);
    let inside = points.windows(2).filter(|part| covers(ring, part[0].midpoint(part[1])));
    inside.map(polyline::length).sum::<f64>() / length
}

/// Tells whether a line has a point in common with the inside of a ring.
pub fn meets(line: &[DVec3], ring: &[DVec3]) -> bool {
    line.iter().any(|point| covers(ring, *point)) || polyline::crossing(line, &closed(ring)).is_some()
}

/// A simple ring has an inside, and neither crosses nor touches itself.
pub fn is_simple(ring: &[DVec3]) -> bool {
    let mut corners = closed(ring);
    corners.dedup();
    let places = distinct(corners.iter().map(|corner| [corner.x, corner.y].map(f64::to_bits)));
    area(ring) > 0.0 && places.len() + 1 == corners.len() && !polyline::crosses_itself(&corners)
}

/// Gives the length along a line to its point that is nearest to another.
pub fn distance_along(line: &[DVec3], point: DVec3) -> f64 {
    polyline::nearest(line, point)
        .map_or(0.0, |(index, foot)| polyline::length(&line[..=index]) + line[index].distance(foot))
}

/// Gives the direction from a line's first point to its last.
pub fn direction(line: &[DVec3]) -> DVec2 {
    line.first().zip(line.last()).map_or(DVec2::ZERO, |(first, last)| (last - first).truncate().normalize_or_zero())
}
