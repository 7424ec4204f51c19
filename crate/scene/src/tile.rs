use bytemuck::{Pod, Zeroable};
use glam::{DQuat, DVec3};

use crate::{Bounds, CachedTile, Style, TileSpec};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SurfaceVertex {
    pub position: [f32; 3],
    pub normal: [i8; 4],
    /// The first two are the metres along and across, for the material's pattern. On a lane the third is s from the
    /// lane's start. On a shadow caster it is the height above the shadow.
    pub chart: [f32; 3],
    pub style: Style,
}

/// One side of a painted line. The shader spreads it, so that it is never thinner than a pixel, and cuts its dashes.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct StripeVertex {
    /// The position is on the middle of the line.
    pub position: [f32; 3],
    /// The vector from the middle to this side's edge.
    pub spread: [f32; 3],
    /// The number of periods since a dash began, and the fraction of a period that is painted.
    pub dash: [f32; 2],
    pub style: Style,
}

/// One copy of a model.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    position: [f32; 3],
    /// The height of the instance's origin above its shadow.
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

    /// Returns the position and the style of a vertex of this copy, as the shader finds them.
    pub fn place(&self, vertex: &SurfaceVertex) -> (DVec3, Style) {
        let [position, scale, own] =
            [self.position, self.scale, vertex.position].map(|it| DVec3::from(it.map(f64::from)));
        let rotation = DQuat::from_array(self.rotation.map(f64::from)).normalize();
        (position + rotation * (own * scale), vertex.style.in_instance(self.style))
    }

    /// Returns the instance for triangles that are already in place.
    pub fn identity() -> Self {
        Self::new(DVec3::ZERO, DQuat::IDENTITY, DVec3::ONE, 0.0, Style::zeroed())
    }
}

/// How triangles are drawn. The passes are listed in the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Solid,
    /// The triangles are opaque and have joints or slabs.
    Paved,
    /// The triangles are opaque and cast a shadow.
    Caster,
    /// The triangles lie on an opaque surface, under any decals.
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
    /// A backdrop tile holds hills, which are shaded like the ground.
    pub is_backdrop: bool,
    pub surface_vertices: Vec<SurfaceVertex>,
    pub surface_indices: Vec<u32>,
    pub instances: Vec<Instance>,
    pub batches: Vec<Batch>,
    pub stripe_vertices: Vec<StripeVertex>,
    pub stripe_indices: Vec<u32>,
    /// The width of the widest painted line, in metres.
    pub widest_stripe: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Header {
    origin_min_max: [[f64; 3]; 3],
    pub byte_counts: [u32; 6],
    widest_stripe: f32,
    spec: u32,
    is_backdrop: u32,
    /// The buffers are filtered for compression.
    pub is_filtered: u32,
}

/// Counts a tile's draw calls. A shadow caster is drawn a second time for its shadow.
pub fn draw_calls(batches: &[Batch], has_stripes: bool) -> usize {
    batches.len() + batches.iter().filter(|batch| batch.pass == Pass::Caster as u32).count() + usize::from(has_stripes)
}

impl CachedTile for Tile {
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

impl<'a> From<&'a Tile> for TileBytes<'a> {
    fn from(tile: &'a Tile) -> Self {
        let [surface_vertices, surface_indices, stripe_vertices, stripe_indices, instances, _] = tile.buffers();
        Self {
            origin: tile.origin,
            bounds: tile.bounds,
            spec: tile.spec,
            is_backdrop: tile.is_backdrop,
            surfaces: [surface_vertices, surface_indices],
            stripes: [stripe_vertices, stripe_indices],
            widest_stripe: tile.widest_stripe,
            instances,
            batches: tile.batches.clone(),
        }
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

    /// Packs the tile into one buffer, which a worker can transfer without copying.
    pub fn to_bytes(&self) -> Vec<u8> {
        let buffers = self.buffers();
        let header = Header {
            origin_min_max: [self.origin, self.bounds.min, self.bounds.max].map(Into::into),
            byte_counts: buffers.map(|buffer| buffer.len() as u32),
            spec: self.spec.to_bits(),
            is_backdrop: self.is_backdrop.into(),
            widest_stripe: self.widest_stripe,
            is_filtered: 0,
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
    /// Returns `None` if the bytes are truncated.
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
