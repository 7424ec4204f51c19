//! Meshes of what has points of its own: lines, barriers, areas, objects, signals and the land.

use roadlens_geometry::HeightField;
use roadlens_network::{Fixture, FixtureId, Look};
use roadlens_scene::Material;

use crate::{Chunk, Owner, Patch, parts, patch, runs};

/// Areas often enclose lanes, which must not sink into them.
const AREA_DEPTH: f64 = 0.03;

pub fn chunk(id: FixtureId, fixture: &Fixture) -> Chunk {
    let (owner, mut chunk) = (Owner::Fixture(id), Chunk::default());
    match &fixture.look {
        Look::Unseen => {}
        Look::Paint(strokes) => {
            for line in &fixture.lines {
                chunk.stripes.extend(strokes.iter().filter_map(|stroke| parts::line(owner, line, *stroke)));
            }
        }
        Look::Barrier(kind) => runs::add(owner, *kind, &runs::usual_nodes(*kind, &fixture.lines[0]), &mut chunk),
        Look::Surface(kind) => {
            let mut area = Patch { owner, ..parts::area(patch::material(*kind), &fixture.lines) };
            area.points.iter_mut().for_each(|point| point.z -= AREA_DEPTH);
            chunk.patches.push(area);
        }
        Look::Object(parts) | Look::Signal(parts) => parts.iter().for_each(|part| parts::add(owner, part, &mut chunk)),
    }
    chunk
}

pub fn terrain(field: &HeightField) -> Patch {
    let mut patch = Patch::new(Owner::Terrain, Material::Land);
    let mut nodes: Vec<_> = field.nodes().collect();
    for (index, row) in nodes.chunks_mut(field.columns()).enumerate() {
        row.reverse();
        patch.add_row(row, index > 0);
    }
    patch
}
