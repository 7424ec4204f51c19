//! Sets of lines, and how far apart they lie.

use std::cell::OnceCell;

use glam::DVec3;
use roadlens_geometry::{LineIndex, polyline};

/// A set of lines of more points is searched through a tree.
const MAX_SCANNED: usize = 64;

pub struct Polylines {
    pub lines: Vec<Vec<DVec3>>,
    tree: OnceCell<Option<LineIndex>>,
}

impl Polylines {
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
        let tree = self.tree.get_or_init(|| (self.points().count() > MAX_SCANNED).then(|| LineIndex::new(&self.lines)));
        let scanned = || self.lines.iter().map(|line| polyline::distance(line, point)).fold(f64::INFINITY, f64::min);
        tree.as_ref().and_then(|tree| tree.distance(point)).unwrap_or_else(scanned)
    }

    /// Gives the one of some points that is furthest from this set of lines, with its distance.
    pub fn furthest(&self, points: impl IntoIterator<Item = DVec3>) -> (f64, DVec3) {
        points.into_iter().map(|point| (self.distance_to(point), point)).fold((0.0, DVec3::ZERO), further)
    }

    pub fn covers(&self, other: &Self, tolerance: f64) -> bool {
        other.points().all(|point| self.distance_to(point) <= tolerance)
    }

    /// Gives the Hausdorff distance between the corners of each set of lines and the lines of the other, and where it is.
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
