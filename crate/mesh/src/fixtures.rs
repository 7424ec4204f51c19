//! Meshes of what has points of its own: lines, barriers, areas, lights, signs and the land.

use glam::DVec3;
use roadlens_geometry::{HeightField, Polygon, polyline};
use roadlens_network::{Barrier, Dashes, Fixture, FixtureId, Look};
use roadlens_scene::Material;

use crate::{
    Chunk, Owner, Patch, Stripe, models, patch,
    stripe::{self, line_knots},
};

/// Areas often enclose lanes, which must not sink into them.
const AREA_DEPTH: f64 = 0.03;
const POST_SPACING: f64 = 4.0;

pub fn chunk(id: FixtureId, fixture: &Fixture) -> Chunk {
    let (owner, first) = (Owner::Fixture(id), fixture.lines[0][0]);
    let mut chunk = Chunk::default();
    match &fixture.look {
        Look::Unseen => {}
        Look::Paint(strokes) => {
            for (line, stroke) in fixture.lines.iter().flat_map(|line| strokes.iter().map(move |stroke| (line, stroke)))
            {
                let knots = line_knots(line, stroke.offset, stroke.width);
                let dashes = stroke.pattern.map(|[length, gap]| Dashes { origin: 0.0, length, period: length + gap });
                let material = stripe::material(stroke.paint);
                chunk.stripes.extend((!knots.is_empty()).then_some(Stripe { owner, material, dashes, knots }));
            }
        }
        Look::Barrier(kind) => chunk.patches = barrier(*kind, &fixture.lines[0]),
        Look::Surface(kind) => chunk.patches.push(area(patch::material(*kind), &fixture.lines)),
        Look::Light(mount) => chunk.patches = models::traffic_light(first, *mount),
        Look::Sign(mount) => chunk.patches = models::sign(first, *mount),
        Look::Post => chunk.patches.push(models::post(first, 1.0)),
    }
    chunk.patches.iter_mut().for_each(|patch| patch.owner = owner);
    chunk
}

/// A box swept along a line, between two heights above it.
fn beam(material: Material, line: &[DVec3], width: f64, [bottom, top]: [f64; 2]) -> Patch {
    let knots = line_knots(line, 0.0, width);
    let mut patch = Patch::new(Owner::Scenery, material);
    for face in [(-1.0, bottom), (-1.0, top), (1.0, top), (1.0, bottom)].windows(2) {
        for (index, knot) in knots.iter().enumerate() {
            let edges = [face[0], face[1]].map(|(side, height)| knot.centre + knot.spread * side + DVec3::Z * height);
            patch.add_row(&edges, index > 0);
        }
    }
    patch
}

fn barrier(kind: Barrier, line: &[DVec3]) -> Vec<Patch> {
    let railing = |rails: &[[f64; 2]], height: f64| {
        let mut feet = polyline::densified(line, POST_SPACING);
        feet.dedup_by(|next, kept| next.distance(*kept) < POST_SPACING / 2.0);
        let posts = feet.into_iter().map(|foot| models::post(foot, height));
        rails.iter().map(|rail| beam(Material::Steel, line, 0.12, *rail)).chain(posts).collect()
    };
    match kind {
        Barrier::LowKerb => vec![beam(Material::Border, line, 0.16, [0.0, 0.04])],
        Barrier::Kerb => vec![beam(Material::Border, line, 0.18, [0.0, 0.13])],
        Barrier::GuardRail => railing(&[[0.45, 0.75]], 0.7),
        Barrier::Fence => railing(&[[0.55, 0.6], [1.1, 1.16]], 1.1),
        Barrier::Wall => vec![beam(Material::Concrete, line, 0.25, [0.0, 1.8])],
    }
}

fn area(material: Material, rings: &[Vec<DVec3>]) -> Patch {
    let polygon = Polygon(rings.iter().map(|ring| ring.iter().map(|point| point.truncate()).collect()).collect());
    let points = rings.iter().flatten().map(|point| point - DVec3::Z * AREA_DEPTH).collect();
    Patch { owner: Owner::Scenery, material, points, triangles: polygon.triangulate() }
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
