//! Packs patches and stripes into the renderer's tiles.

use glam::DVec3;
use roadlens_network::{Dashes, LaneId};
use roadlens_scene::{Bounds, Detail, FeatureId, Material, StripeVertex, SurfaceVertex, Tile};

use crate::{Patch, models, stripe::Knot};

/// What rises no higher above the ground casts no shadow worth drawing.
const LOWEST_SHADOW: f64 = 0.5;

pub(crate) fn lane_feature(lane: LaneId) -> FeatureId {
    FeatureId((Material::ALL.len() + lane.index()) as u32)
}

pub(crate) fn put_shadow_casters_first(tile: &mut Tile, ground: f64) {
    let lowest = (ground + LOWEST_SHADOW - tile.origin.z) as f32;
    let is_raised = |corner: &u32| tile.surface_vertices[*corner as usize].position[2] > lowest;
    let triangles = tile.surface_indices.as_chunks::<3>().0.iter();
    let (raised, low): (Vec<[u32; 3]>, Vec<_>) = triangles.partition(|corners| corners.iter().any(is_raised));
    tile.shadow_index_count = 3 * raised.len() as u32;
    tile.surface_indices = [raised, low].concat().into_flattened();
}

pub fn car_tile() -> Tile {
    let mut tile = empty_tile(DVec3::ZERO);
    for patch in models::car() {
        add_patch(&mut tile, &patch, FeatureId::plain(patch.material));
    }
    tile
}

pub(crate) fn empty_tile(origin: DVec3) -> Tile {
    Tile {
        origin,
        bounds: Bounds { min: origin, max: origin },
        detail: Detail::FINEST,
        surface_vertices: Vec::new(),
        surface_indices: Vec::new(),
        shadow_index_count: 0,
        stripe_vertices: Vec::new(),
        stripe_indices: Vec::new(),
    }
}

/// Grows the tile's bounds to hold a point, and gives it relative to the tile.
fn take_in(tile: &mut Tile, point: DVec3) -> [f32; 3] {
    tile.bounds = tile.bounds.union(Bounds { min: point, max: point });
    (point - tile.origin).as_vec3().into()
}

pub(crate) fn add_patch(tile: &mut Tile, patch: &Patch, feature: FeatureId) {
    let mut normals = vec![None; patch.points.len()];
    for corners in &patch.triangles {
        let area = patch.area_vector(*corners);
        for corner in corners {
            let normal: &mut DVec3 = normals[*corner as usize].get_or_insert_default();
            // A fold turns its triangles over, which must not cancel their neighbours.
            *normal += if normal.dot(area) < 0.0 { -area } else { area };
        }
    }
    let mut indices = vec![0; patch.points.len()];
    for (index, normal) in normals.into_iter().enumerate() {
        let Some(normal) = normal else { continue };
        indices[index] = tile.surface_vertices.len() as u32;
        let normal = (normal.normalize_or(DVec3::Z) * 127.0).extend(0.0).to_array().map(|part| part.round() as i8);
        let position = take_in(tile, patch.points[index]);
        tile.surface_vertices.push(SurfaceVertex { position, normal, feature });
    }
    tile.surface_indices.extend(patch.triangles.iter().flatten().map(|corner| indices[*corner as usize]));
}

pub(crate) fn add_stripe(tile: &mut Tile, knots: &[Knot], dashes: Option<Dashes>, feature: FeatureId) {
    for (index, knot) in knots.iter().enumerate() {
        let dash = dashes.map_or([0.0, 1.0], |Dashes { origin, length, period }| {
            let whole_periods = ((knots[0].s - origin) / period).floor();
            [((knot.s - origin) / period - whole_periods) as f32, (length / period) as f32]
        });
        let (right, position) = (tile.stripe_vertices.len() as u32, take_in(tile, knot.centre));
        let sides = [-knot.spread, knot.spread].map(|spread| StripeVertex {
            position,
            spread: spread.as_vec3().into(),
            dash,
            feature,
        });
        tile.stripe_vertices.extend(sides);
        if index > 0 {
            tile.stripe_indices.extend([right - 2, right, right + 1, right - 2, right + 1, right - 1]);
        }
    }
}
