//! Meshes the items that have points of their own: lines, barriers, areas, objects, signals and the land.

use std::ops::Range;

use roadlens_geometry::HeightField;
use roadlens_network::{Look, MapObject, Node, ObjectId, Part};
use roadlens_scene::Material;

use crate::{Chunk, MeshPatch, Owner, lod::LodFilter, materials, parts};

/// Areas often enclose lanes, which must not sink into them.
const AREA_DEPTH: f64 = 0.03;

pub fn chunk(id: ObjectId, object: &MapObject, lod: LodFilter) -> Chunk {
    let (owner, mut chunk) = (Owner::Object(id), Chunk::default());
    match &object.look {
        Look::Unseen => {}
        Look::Paint(strokes) => {
            for stroke in strokes.iter().filter(|stroke| lod.shows_line(stroke.width)) {
                chunk.stripes.extend(object.lines.iter().filter_map(|line| parts::line(owner, line, *stroke)));
            }
        }
        Look::Barrier(barrier) => {
            let run = Part::Run { nodes: Node::along(&object.lines[0], barrier.usual_size(), 0.0), barrier: *barrier };
            lod.part(&run).inspect(|run| parts::add(owner, run, &mut chunk));
        }
        Look::Surface(kind) => {
            let mut area = MeshPatch { owner, ..parts::area(materials::of_kind(*kind), &object.lines) };
            area.points.iter_mut().for_each(|point| point.z -= AREA_DEPTH);
            chunk.patches.push(area);
        }
        Look::Object(parts) | Look::Signal(parts) => {
            parts.iter().filter_map(|part| lod.part(part)).for_each(|part| parts::add(owner, &part, &mut chunk));
        }
    }
    chunk
}

/// Meshes a range of a field's columns and rows.
pub fn land(field: &HeightField, [columns, rows]: [Range<usize>; 2]) -> MeshPatch {
    let mut patch = MeshPatch::new(Owner::Terrain, Material::Land);
    for row in rows.clone() {
        let nodes: Vec<_> = columns.clone().rev().map(|column| field.node(row * field.columns() + column)).collect();
        patch.add_row(&nodes, row > rows.start);
    }
    patch
}
