//! What the shape of a section gives: the facts of one point, and rows of points.

use glam::DVec3;
use roadlens_geometry::{Pose, Row};

/// The facts of one point of a lane. Angles and curvatures go by rising s.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    pub position: DVec3,
    /// This is the lane's centre beside it.
    pub centre: DVec3,
    pub s: f64,
    pub t: f64,
    pub width: f64,
    /// Without a reference line, s and t go by the centre, and its curvature is estimated from points.
    pub reference: Option<Pose>,
    pub centre_heading: f64,
    pub centre_curvature: f64,
    /// The slope is rise over run along the lane.
    pub slope: f64,
    /// This is the surface's angle across the lane, positive where it falls to the right.
    pub banking: f64,
}

/// A section's surface as rows of points, in order of s. Where the surface jumps, two rows share an s.
#[derive(Clone, Debug)]
pub struct SampledSurface {
    /// Each lane has this many cells across.
    pub columns: usize,
    pub rows: Vec<Row>,
}

impl SampledSurface {
    /// Gives a lane's points in one row, from right to left.
    pub fn lane(&self, row: usize, slot: usize) -> &[DVec3] {
        &self.rows[row].points[slot * (self.columns + 1)..][..=self.columns]
    }

    pub fn edges(&self, row: usize, slot: usize) -> [DVec3; 2] {
        let points = self.lane(row, slot);
        [points[0], points[self.columns]]
    }
}
