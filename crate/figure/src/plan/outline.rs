//! Joins triangles into the outline of a path.

use std::{collections::BTreeMap, fmt::Write};

use glam::DVec3;
use roadlens_geometry::polyline;

use super::shapes::Triangle;

/// Corners are rounded to this fraction of a pixel.
const GRID: f64 = 100.0;
const TOLERANCE_PIXELS: f64 = 0.03;

type Corner = [i64; 2];

/// An edge that two triangles share runs both ways, and so is no part of the outline.
fn outer_edges(triangles: &[Triangle]) -> BTreeMap<Corner, Vec<Corner>> {
    let mut ends = BTreeMap::<Corner, Vec<Corner>>::new();
    for [a, b, c] in
        triangles.iter().map(|it| it.map(|point| (point.truncate() * GRID).round().as_i64vec2().to_array()))
    {
        for [from, to] in [[a, b], [b, c], [c, a]].into_iter().filter(|[from, to]| from != to) {
            let back = ends.entry(to).or_default();
            match back.iter().position(|end| *end == from) {
                Some(at) => _ = back.swap_remove(at),
                None => ends.entry(from).or_default().push(to),
            }
        }
    }
    ends
}

/// Gives the `d` of a path that covers what the triangles cover, under the nonzero rule.
pub fn path_data(triangles: &[Triangle]) -> String {
    let (mut ends, mut data) = (outer_edges(triangles), String::new());
    for start in Vec::from_iter(ends.keys().copied()) {
        // As many edges leave each corner as reach it, so a walk can only end at its start.
        let corners = std::iter::successors(Some(start), |corner| ends.get_mut(corner)?.pop());
        let mut ring: Vec<_> = corners.map(|[x, y]| DVec3::new(x as f64, y as f64, 0.0) / GRID).collect();
        polyline::simplify(&mut ring, TOLERANCE_PIXELS, |point| [*point]);
        ring.pop();
        if ring.len() >= 3 {
            for (index, DVec3 { x, y, .. }) in ring.iter().enumerate() {
                _ = write!(data, "{}{x} {y}", if index == 0 { 'M' } else { ' ' });
            }
            data.push('Z');
        }
    }
    data
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_triangles_make_one_rectangle() {
        let [a, b, c, d] = [[0.0, 0.0], [2.5, 0.0], [2.5, 1.0], [0.0, 1.0]].map(|[x, y]| DVec3::new(x, y, 7.0));
        assert_eq!(path_data(&[[a, b, c], [a, c, d]]), "M0 0 2.5 0 2.5 1 0 1Z");
    }
}
