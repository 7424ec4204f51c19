//! The distance in space to many lines.

use glam::DVec3;
use rstar::{PointDistance, RTree, primitives::Line};

/// The distance to a segment of no length would not be a number, so none is shorter.
const MIN_LENGTH: f64 = 1e-6;

pub struct LineIndex(RTree<Line<[f64; 3]>>);

impl LineIndex {
    /// A line may be a single point.
    pub fn new<Points: AsRef<[DVec3]>>(lines: impl IntoIterator<Item = Points>) -> Self {
        let segment = |ends: &[DVec3]| {
            let (from, to) = (ends[0], ends[ends.len() - 1]);
            Line::new(
                from.into(),
                if from.distance(to) < MIN_LENGTH { from + DVec3::Z * MIN_LENGTH } else { to }.into(),
            )
        };
        let mut segments = Vec::new();
        for line in lines {
            segments.extend(line.as_ref().windows(line.as_ref().len().clamp(1, 2)).map(segment));
        }
        Self(RTree::bulk_load(segments))
    }

    /// Gives nothing where there is no line.
    pub fn distance(&self, point: DVec3) -> Option<f64> {
        self.0.nearest_neighbor(point.to_array()).map(|line| line.distance_2(&point.to_array()).sqrt())
    }

    /// Gives the greatest distance of some points.
    pub fn furthest(&self, points: &[DVec3]) -> f64 {
        points.iter().filter_map(|point| self.distance(*point)).fold(0.0, f64::max)
    }
}
