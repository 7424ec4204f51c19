use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use crate::Bounds;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    pub position: [f32; 3],
    /// The colour is 0xRRGGBB.
    pub colour: u32,
}

/// Coloured points, with f32 positions relative to an f64 origin.
#[derive(Clone, Debug)]
pub struct Points {
    pub origin: DVec3,
    pub points: Vec<Point>,
}

impl Points {
    /// Takes absolute positions, each with a colour. The origin should be near them.
    pub fn new(origin: DVec3, points: impl IntoIterator<Item = (DVec3, u32)>) -> Self {
        let point = |(position, colour): (DVec3, u32)| Point { position: (position - origin).as_vec3().into(), colour };
        Self { origin, points: points.into_iter().map(point).collect() }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around_offsets(self.origin, self.points.iter().map(|point| point.position))
    }
}
