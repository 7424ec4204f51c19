use bytemuck::{Pod, Zeroable};
use glam::{DQuat, DVec3};

use crate::{Bounds, Held, Style, TileSpec};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SurfaceVertex {
    pub position: [f32; 3],
    pub normal: [i8; 4],
    /// Metres along and across, for the material's pattern. Then, on a lane, s from its start, and on what casts a
    /// shadow, the height above where that falls.
    pub chart: [f32; 3],
    pub style: Style,
}

/// One side of a painted line. The shader spreads it, so that it is never thinner than a pixel, and cuts its dashes.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct StripeVertex {
    /// On the middle of the line.
    pub position: [f32; 3],
    /// To this side's edge.
    pub spread: [f32; 3],
    /// Periods since a dash began, and the fraction of a period that is painted.
    pub dash: [f32; 2],
    pub style: Style,
}

/// One copy of a model.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    position: [f32; 3],
    /// The height of its origin above where its shadow falls.
    clearance: f32,
    rotation: [i16; 4],
    scale: [f32; 3],
    style: Style,
}

impl Instance {
    pub fn new(position: DVec3, rotation: DQuat, scale: DVec3, clearance: f64, style: Style) -> Self {
        Self {
            position: position.as_vec3().into(),
            clearance: clearance as f32,
            rotation: rotation.to_array().map(|part| (part * f64::from(i16::MAX)).round() as i16),
            scale: scale.as_vec3().into(),
            style,
        }
    }

    /// For triangles that are in their place already.
    pub fn identity() -> Self {
        Self::new(DVec3::ZERO, DQuat::IDENTITY, DVec3::ONE, 0.0, Style::zeroed())
    }
}

/// How triangles are drawn, in the order in which they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Solid,
    /// Solid, with joints or slabs.
    Paved,
    /// Solid, with a shadow.
    Caster,
    /// On top of a solid in the same plane.
    Underlay,
    Decal,
}

impl Pass {
    pub const ALL: [Self; 5] = [Self::Solid, Self::Paved, Self::Caster, Self::Underlay, Self::Decal];
}

/// One draw call. Each pair is the start and the end of a range.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Batch {
    /// An index into [`Pass::ALL`].
    pub pass: u32,
    pub indices: [u32; 2],
    pub instances: [u32; 2],
}

/// The mesh of a region, with f32 positions relative to an f64 origin.
#[derive(Clone, Debug)]
pub struct Tile {
    pub origin: DVec3,
    pub bounds: Bounds,
    pub spec: TileSpec,
    /// The hills, which are drawn as the ground is.
    pub is_backdrop: bool,
    pub surface_vertices: Vec<SurfaceVertex>,
    pub surface_indices: Vec<u32>,
    pub instances: Vec<Instance>,
    pub batches: Vec<Batch>,
    pub stripe_vertices: Vec<StripeVertex>,
    pub stripe_indices: Vec<u32>,
    /// In metres.
    pub widest_stripe: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    origin_min_max: [[f64; 3]; 3],
    byte_counts: [u32; 6],
    widest_stripe: f32,
    spec: u32,
    is_backdrop: u32,
    padding: u32,
}

/// A caster is drawn again for its shadow.
pub fn draw_calls(batches: &[Batch], has_stripes: bool) -> usize {
    batches.len() + batches.iter().filter(|batch| batch.pass == Pass::Caster as u32).count() + usize::from(has_stripes)
}

impl Held for Tile {
    fn spec(&self) -> TileSpec {
        self.spec
    }

    fn draw_calls(&self) -> usize {
        draw_calls(&self.batches, !self.stripe_indices.is_empty())
    }

    fn bytes(&self) -> u64 {
        self.buffers().iter().map(|buffer| buffer.len() as u64).sum()
    }
}

impl Tile {
    fn buffers(&self) -> [&[u8]; 6] {
        [
            bytemuck::cast_slice(&self.surface_vertices),
            bytemuck::cast_slice(&self.surface_indices),
            bytemuck::cast_slice(&self.stripe_vertices),
            bytemuck::cast_slice(&self.stripe_indices),
            bytemuck::cast_slice(&self.instances),
            bytemuck::cast_slice(&self.batches),
        ]
    }

    /// One buffer, which a worker can hand over without copying.
    pub fn to_bytes(&self) -> Vec<u8> {
        let buffers = self.buffers();
        let header = Header {
            origin_min_max: [self.origin, self.bounds.min, self.bounds.max].map(Into::into),
            byte_counts: buffers.map(|buffer| buffer.len() as u32),
            spec: self.spec.to_bits(),
            is_backdrop: self.is_backdrop.into(),
            widest_stripe: self.widest_stripe,
            padding: 0,
        };
        [&[bytemuck::bytes_of(&header)], &buffers[..]].concat().concat()
    }
}

/// A view of what [`Tile::to_bytes`] wrote. Each pair is vertices and indices.
pub struct TileBytes<'a> {
    pub origin: DVec3,
    pub bounds: Bounds,
    pub spec: TileSpec,
    pub is_backdrop: bool,
    pub surfaces: [&'a [u8]; 2],
    pub stripes: [&'a [u8]; 2],
    pub widest_stripe: f32,
    pub instances: &'a [u8],
    pub batches: Vec<Batch>,
}

impl<'a> TileBytes<'a> {
    pub fn new(mut bytes: &'a [u8]) -> Option<Self> {
        let header: Header = bytemuck::pod_read_unaligned(bytes.split_off(..size_of::<Header>())?);
        let [origin, min, max] = header.origin_min_max.map(DVec3::from);
        let [a, b, c, d, instances, batches] = header.byte_counts.map(|count| bytes.split_off(..count as usize));
        Some(Self {
            origin,
            bounds: Bounds { min, max },
            spec: TileSpec::from_bits(header.spec),
            is_backdrop: header.is_backdrop != 0,
            surfaces: [a?, b?],
            stripes: [c?, d?],
            widest_stripe: header.widest_stripe,
            instances: instances?,
            batches: batches?.chunks_exact(size_of::<Batch>()).map(bytemuck::pod_read_unaligned).collect(),
        })
    }
}
