use glam::DVec3;
use roadlens_scene::{Bounds, FeatureId};

use crate::{gpu_points::GpuPoints, gpu_raster::GpuRaster, gpu_tile::GpuTile, resource::ResourceId};

/// A colour that is mixed into a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint {
    /// The colour is 0xRRGGBB, or `None` for the theme's accent.
    pub colour: Option<u32>,
    /// The strength is above 0 and at most 1. Where a feature has several tints, the strongest is seen.
    pub strength: f32,
}

impl Default for Tint {
    fn default() -> Self {
        Self { colour: None, strength: 0.5 }
    }
}

/// The width of a point, which is the greater of the two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointSize {
    pub metres: f32,
    /// These are CSS pixels.
    pub min_pixels: f32,
}

/// What the heights of points decide. Each range is in the group's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointHeights {
    pub shown: [f64; 2],
    /// The points get the colours of a scale over this range, in place of their own.
    pub coloured: Option<[f64; 2]>,
    /// Surfaces cover the points that lie a little above them.
    pub is_sunken: bool,
}

impl Default for PointHeights {
    fn default() -> Self {
        Self { shown: [-1e9, 1e9], coloured: None, is_sunken: false }
    }
}

/// Geometry on the GPU, with its style. Changing the style uploads nothing.
pub enum Shape {
    /// A tile's triangles, drawn opaque. Each instance is scaled up to at least `min_instance_pixels` CSS pixels.
    Mesh { tile: GpuTile, min_instance_pixels: f32 },
    /// A tile's lines, drawn over the map's paint.
    Lines { tile: GpuTile, opacity: f32 },
    /// A tile's triangles as a translucent fill and its lines as an outline, both in the colour of a tint. The feature
    /// of the group's map is tinted too, for the first 32 highlights of a group.
    Highlight { tile: GpuTile, feature: FeatureId, tint: Tint },
    /// Opaque squares that face the camera.
    Points { points: GpuPoints, size: PointSize, heights: PointHeights },
    /// An image that lies over the ground, and under the map's paint and shadows. It does not hide other shapes, but
    /// covers rasters with lower keys. One that `is_on_top` also covers surfaces that lie a little above it.
    Raster { raster: GpuRaster, opacity: f32, is_on_top: bool },
}

impl Shape {
    /// Returns a mesh whose instances keep their true size.
    pub fn mesh(tile: GpuTile) -> Self {
        Self::Mesh { tile, min_instance_pixels: 0.0 }
    }

    pub fn lines(tile: GpuTile) -> Self {
        Self::Lines { tile, opacity: 1.0 }
    }

    /// Returns a box around the shape as it was uploaded, in its group's coordinates.
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Mesh { tile, .. } | Self::Lines { tile, .. } | Self::Highlight { tile, .. } => tile.bounds,
            Self::Points { points, .. } => points.bounds,
            Self::Raster { raster, .. } => raster.bounds,
        }
    }

    pub(crate) fn id_and_origin(&self) -> (ResourceId, DVec3) {
        match self {
            Self::Mesh { tile, .. } | Self::Lines { tile, .. } | Self::Highlight { tile, .. } => (tile.id, tile.origin),
            Self::Points { points, .. } => (points.id, points.origin),
            Self::Raster { raster, .. } => (raster.id, raster.origin),
        }
    }
}

pub struct Drawable {
    pub shape: Shape,
    /// An annotation explains the scene and is not a thing in it, so a picture without annotations leaves it out.
    pub is_annotation: bool,
}

impl Drawable {
    pub fn physical(shape: Shape) -> Self {
        Self { shape, is_annotation: false }
    }

    pub fn annotation(shape: Shape) -> Self {
        Self { shape, is_annotation: true }
    }
}
