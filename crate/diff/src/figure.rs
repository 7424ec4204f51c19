//! Sets of lines, and how far apart they lie.

use std::cell::OnceCell;

use glam::DVec3;
use roadlens_geometry::polyline;
use rstar::{PointDistance, RTree, primitives::Line};

/// A figure of more points is searched through a tree.
const MAX_SCANNED: usize = 64;

pub struct Figure {
    pub lines: Vec<Vec<DVec3>>,
    tree: OnceCell<Option<RTree<Line<[f64; 3]>>>>,
}

impl Figure {
    pub fn new(lines: Vec<Vec<DVec3>>) -> Self {
        Self { lines, tree: OnceCell::new() }
    }

    fn points(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.lines.iter().flatten().copied()
    }

    /// Gives the least and the greatest corner.
    pub fn bounds(&self) -> [DVec3; 2] {
        self.points().map(|point| [point; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
    }

    fn distance_to(&self, point: DVec3) -> f64 {
        let tree = self.tree.get_or_init(|| {
            let segments = self.lines.iter().flat_map(|line| line.iter().zip(line.iter().skip(1).chain(line.last())));
            // The tree cannot measure to a line of no length.
            let line = |(from, to): (&DVec3, &DVec3)| Line::new(from.to_array(), (to + DVec3::Z * 1e-7).to_array());
            (self.points().count() > MAX_SCANNED).then(|| RTree::bulk_load(segments.map(line).collect()))
        });
        match tree.as_ref().and_then(|tree| tree.nearest_neighbor(point.to_array())) {
            Some(line) => line.distance_2(&point.to_array()).sqrt(),
            None => self.lines.iter().map(|line| polyline::distance(line, point)).fold(f64::INFINITY, f64::min),
        }
    }

    /// Gives the one of some points that is furthest from this figure, with its distance.
    pub fn furthest(&self, points: impl IntoIterator<Item = DVec3>) -> (f64, DVec3) {
        points.into_iter().map(|point| (self.distance_to(point), point)).fold((0.0, DVec3::ZERO), further)
    }

    pub fn covers(&self, other: &Self, tolerance: f64) -> bool {
        other.points().all(|point| self.distance_to(point) <= tolerance)
    }

    /// Gives the Hausdorff distance between the corners of each figure and the lines of the other, and where it is.
    pub fn distance(&self, other: &Self) -> (f64, DVec3) {
        if self.lines == other.lines {
            return (0.0, DVec3::ZERO);
        }
        further(self.furthest(other.points()), other.furthest(self.points()))
    }
}

pub fn further(a: (f64, DVec3), b: (f64, DVec3)) -> (f64, DVec3) {
    if b.0 > a.0 { b } else { a }
}
