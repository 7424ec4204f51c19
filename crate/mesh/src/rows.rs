//! Queries on the rows of a sampled surface.

use glam::DVec3;
use roadlens_geometry::Row;
use roadlens_network::SampledSurface;

use crate::seams::MAX_GAP;

/// Returns whether surface lies between a row and the one before. A road that jumps is left torn, as the file has it.
pub fn is_joined(surface: &SampledSurface, row: usize) -> bool {
    let (behind, ahead) = (&surface.rows[row - 1], &surface.rows[row]);
    behind.s < ahead.s || behind.points.iter().zip(&ahead.points).any(|(a, b)| a.distance(*b) <= MAX_GAP)
}

/// Returns a row's right and left edge.
pub fn outer_edges(row: &Row) -> [DVec3; 2] {
    [row.points[0], row.points[row.points.len() - 1]]
}
