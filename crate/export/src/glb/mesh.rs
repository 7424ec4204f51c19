//! Patches as glTF's vertices and indices.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use roadlens_mesh::MeshPatch;
use roadlens_scene::Material;
use rustc_hash::FxHashMap;

use super::slivers;

/// A vertex has a position, a normal and texture coordinates.
pub type Vertex = [f32; 8];

#[derive(Default)]
pub struct Primitive {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

/// A mesh has one primitive for each material.
#[derive(Default)]
pub struct Mesh(BTreeMap<usize, Primitive>);

fn y_up(vector: DVec3) -> [f32; 3] {
    [vector.x, vector.z, -vector.y].map(|part| part as f32 + 0.0)
}

/// Projects a point along the axis that is nearest to the normal.
fn box_chart(point: DVec3, normal: DVec3) -> DVec2 {
    match normal.abs().max_position() {
        0 => DVec2::new(point.y, -point.z),
        1 => DVec2::new(point.x, -point.z),
        _ => DVec2::new(point.x, -point.y),
    }
}

impl Mesh {
    pub fn add(&mut self, patch: &MeshPatch, place: impl FnMut(DVec3) -> DVec3) {
        let (points, mut triangles): (Vec<_>, _) =
            (patch.points.iter().copied().map(place).collect(), patch.triangles.clone());
        slivers::flip_away(&points, &mut triangles);
        let vertex = |(index, normal): (usize, Option<DVec3>)| {
            let (normal, point) = (normal?, points[index]);
            let chart = patch.lane_chart(index).unwrap_or_else(|| box_chart(point, normal));
            let ([x, y, z], [i, j, k]) = (y_up(point), y_up(normal));
            Some([x, y, z, i, j, k, chart.x as f32, chart.y as f32])
        };
        let vertices: Vec<_> = patch.normals().into_iter().enumerate().map(vertex).collect();
        let (Primitive { vertices: all, indices }, mut numbers) = (
            self.0.entry(patch.material as usize).or_default(),
            FxHashMap::with_capacity_and_hasher(points.len(), Default::default()),
        );
        for corners in triangles {
            let [a, b, c] = corners.map(|corner| vertices[corner as usize].unwrap_or_default());
            if a[..3] != b[..3] && b[..3] != c[..3] && c[..3] != a[..3] {
                indices.extend([a, b, c].map(|vertex| {
                    *numbers.entry(vertex.map(f32::to_bits)).or_insert_with(|| {
                        all.push(vertex);
                        all.len() as u32 - 1
                    })
                }));
            }
        }
    }

    pub fn vertex_count(&self) -> usize {
        self.0.values().map(|primitive| primitive.vertices.len()).sum()
    }

    /// Empties the mesh, and gives those of its primitives that have triangles.
    pub fn take(&mut self) -> impl Iterator<Item = (Material, Primitive)> + use<> {
        let primitives = std::mem::take(&mut self.0).into_iter().filter(|(_, primitive)| !primitive.indices.is_empty());
        primitives.map(|(material, primitive)| (Material::ALL[material], primitive))
    }
}
