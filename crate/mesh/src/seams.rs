//! Closes small gaps where sections meet. Of two ends, one stays exact and the other moves onto it.

use glam::DVec3;
use roadlens_geometry::{Row, Tolerance, polyline};
use roadlens_network::{End, Network, SampledSurface, SectionId};

/// Wider gaps are faults of the map, and stay visible.
pub const MAX_GAP: f64 = 0.05;
/// A smaller move may be spread over a whole cell.
const NEGLIGIBLE: f64 = 0.001;

/// Returns a section's sampled surface with its ends on those that it meets.
pub fn sealed_surface(network: &Network, id: SectionId, tolerance: Tolerance) -> SampledSurface {
    // Junctions give way to the roads around them, so that all their lanes share a road's corners.
    let precedence = |(id, end): (SectionId, End)| (network.junction_of(id).is_some(), id, end);
    let mut surface = network[id].surface(tolerance);
    for end in End::BOTH {
        let fixed =
            network[id].abutting[end as usize].iter().filter(|other| precedence(**other) < precedence((id, end)));
        let anchors: Vec<_> = fixed.map(|(other, end)| network[*other].end_surface(*end, tolerance)).collect();
        if !anchors.is_empty() {
            seal(&mut surface.rows, end, &anchors);
        }
    }
    surface
}

fn seal(rows: &mut Vec<Row>, end: End, anchors: &[SampledSurface]) {
    if end == End::Start {
        rows.reverse();
    }
    let last = &rows[rows.len() - 1];
    let moved = Row { s: last.s, points: last.points.iter().map(|point| snap(*point, anchors)).collect() };
    let gap = last.points.iter().zip(&moved.points).map(|(from, to)| from.distance(*to)).fold(0.0, f64::max);
    // The surface stays exact up to a row just short of the end.
    let exact_until = (2.0 * gap).min((last.s - rows[0].s).abs() / 3.0);
    if let Some(mut beyond) = rows.pop().filter(|_| gap > NEGLIGIBLE && exact_until > 0.0) {
        while let Some(row) = rows.pop_if(|row| (row.s - moved.s).abs() <= exact_until) {
            beyond = row;
        }
        let within = &rows[rows.len() - 1];
        let fraction = ((within.s - moved.s).abs() - exact_until) / (within.s - beyond.s).abs();
        let points = within.points.iter().zip(&beyond.points).map(|(a, b)| a.lerp(*b, fraction)).collect();
        rows.push(Row { s: within.s + (beyond.s - within.s) * fraction, points });
    }
    rows.push(moved);
    if end == End::Start {
        rows.reverse();
    }
}

/// Returns the nearest corner of the anchors that is in reach, or else the nearest point of their edges, or else the
/// point.
fn snap(point: DVec3, anchors: &[SampledSurface]) -> DVec3 {
    let nearest = |candidates: &mut dyn Iterator<Item = DVec3>| {
        let in_reach = candidates.filter(|candidate| candidate.distance(point) <= MAX_GAP);
        in_reach.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
    };
    let lines = || anchors.iter().map(|anchor| &anchor.rows[0].points);
    let foot = |edge: &[DVec3]| polyline::foot([edge[0], edge[1]], point);
    nearest(&mut lines().flatten().copied())
        .or_else(|| nearest(&mut lines().flat_map(|line| line.windows(2)).map(foot)))
        .unwrap_or(point)
}
