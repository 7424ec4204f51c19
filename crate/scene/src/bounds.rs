use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// Encloses positions that are relative to an origin, or the origin itself if there are none.
    pub(crate) fn around_offsets(origin: DVec3, offsets: impl Iterator<Item = [f32; 3]>) -> Self {
        let points = offsets.map(|offset| origin + Vec3::from(offset).as_dvec3());
        Self::around(points).unwrap_or(Self { min: origin, max: origin })
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Returns 0 for a point inside the box.
    pub fn distance_to(self, point: DVec3) -> f64 {
        point.clamp(self.min, self.max).distance(point)
    }

    pub fn centre(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    pub fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|corner| {
            let is_max = glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            DVec3::select(is_max, self.max, self.min)
        })
    }
}
