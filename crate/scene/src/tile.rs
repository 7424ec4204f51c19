use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use crate::{Detail, Material};

/// A row of the table that holds colour and selection. The first rows are the plain materials.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct FeatureId(pub u32);

impl FeatureId {
    pub fn plain(material: Material) -> Self {
        Self(material as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// 0 for a point inside.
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

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SurfaceVertex {
    pub position: [f32; 3],
    pub normal: [i8; 4],
    pub feature: FeatureId,
}

/// One side of a painted line. The shader spreads it, so that it is never thinner than a pixel, and cuts its dashes.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct StripeVertex {
    /// On the middle of the line.
    pub position: [f32; 3],
    /// To this side's edge.
    pub spread: [f32; 3],
    /// Periods since a dash began, and the share of a period that is painted.
    pub dash: [f32; 2],
    pub feature: FeatureId,
}

/// A part of the map, with f32 positions relative to an f64 origin.
#[derive(Clone, Debug)]
pub struct Tile {
    pub origin: DVec3,
    pub bounds: Bounds,
    pub detail: Detail,
    pub surface_vertices: Vec<SurfaceVertex>,
    pub surface_indices: Vec<u32>,
    /// The first so many of them are of triangles that cast a shadow.
    pub shadow_index_count: u32,
    pub stripe_vertices: Vec<StripeVertex>,
    pub stripe_indices: Vec<u32>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    origin_min_max: [[f64; 3]; 3],
    byte_counts: [u32; 4],
    shadow_index_count: u32,
    level: u32,
}

impl Tile {
    /// One buffer, which a worker can hand over without copying.
    pub fn to_bytes(&self) -> Vec<u8> {
        let buffers: [&[u8]; 4] = [
            bytemuck::cast_slice(&self.surface_vertices),
            bytemuck::cast_slice(&self.surface_indices),
            bytemuck::cast_slice(&self.stripe_vertices),
            bytemuck::cast_slice(&self.stripe_indices),
        ];
        let header = Header {
            origin_min_max: [self.origin, self.bounds.min, self.bounds.max].map(Into::into),
            byte_counts: buffers.map(|buffer| buffer.len() as u32),
            shadow_index_count: self.shadow_index_count,
            level: self.detail.level().into(),
        };
        [bytemuck::bytes_of(&header), buffers[0], buffers[1], buffers[2], buffers[3]].concat()
    }
}

/// A view of what [`Tile::to_bytes`] wrote. Each pair is vertices and indices.
pub struct TileBytes<'a> {
    pub origin: DVec3,
    pub bounds: Bounds,
    pub detail: Detail,
    pub surfaces: [&'a [u8]; 2],
    pub shadow_index_count: u32,
    pub stripes: [&'a [u8]; 2],
}

impl<'a> TileBytes<'a> {
    pub fn new(mut bytes: &'a [u8]) -> Option<Self> {
        let header: Header = bytemuck::pod_read_unaligned(bytes.split_off(..size_of::<Header>())?);
        let [origin, min, max] = header.origin_min_max.map(DVec3::from);
        let [a, b, c, d] = header.byte_counts.map(|count| bytes.split_off(..count as usize));
        Some(Self {
            origin,
            bounds: Bounds { min, max },
            detail: Detail::new(header.level as u8),
            surfaces: [a?, b?],
            shadow_index_count: header.shadow_index_count,
            stripes: [c?, d?],
        })
    }
}
