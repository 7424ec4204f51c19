//! Meshes barriers with a constant cross-section: kerbs, guard rails, fences, walls and hedges.

use glam::DVec3;
use roadlens_network::{Barrier, Finish, Model, Node, Prop};
use roadlens_scene::{Material, Pass};

use crate::{Chunk, MeshPatch, Owner, patch::LOWEST_CASTER, stripe::line_knots};

const POST_SPACING: f64 = 4.0;
const MAX_POSTS_PER_STRETCH: f64 = 500.0;
/// This is the height of a guard rail's beam. A rail that is no higher than this much more is the beam alone.
const BEAM: [f64; 2] = [0.31, 0.15];
/// Posts go on below the foot that the file implies, since the verge may fall away.
const POST_DEPTH: f64 = 0.15;

/// Cross-sections are given as fractions of the width to the left and of the height.
const BOX: &[[f64; 2]] = &[[-0.5, 0.0], [-0.5, 1.0], [0.5, 1.0], [0.5, 0.0]];
const JERSEY: &[[f64; 2]] = &[[-0.5, 0.0], [-0.22, 0.35], [-0.15, 1.0], [0.15, 1.0], [0.22, 0.35], [0.5, 0.0]];
const CORRUGATED: &[[f64; 2]] =
    &[[0.0, 0.0], [-0.5, 0.25], [0.0, 0.5], [-0.5, 0.75], [0.0, 1.0], [0.5, 0.75], [0.0, 0.5], [0.5, 0.25], [0.0, 0.0]];

/// `heights` gives the bottom and the top at a node, above its position.
fn extrusion(
    material: Material,
    nodes: &[Node],
    section: &[[f64; 2]],
    heights: impl Fn(&Node) -> [f64; 2],
) -> MeshPatch {
    let knots = line_knots(&nodes.iter().map(|node| node.position).collect::<Vec<_>>(), 0.0, 2.0);
    let mut patch = MeshPatch::new(Owner::Scenery, material);
    let mut charts = Vec::new();
    let mut point = |index: usize, [left, up]: [f64; 2]| {
        let (node, knot, [bottom, top]) = (&nodes[index], &knots[index], heights(&nodes[index]));
        let rise = bottom + (top - bottom) * up;
        charts.push(DVec3::new(knot.s, left * node.width + rise, rise + node.clearance.max(0.0)));
        node.position + knot.spread * left * node.width + DVec3::Z * rise
    };
    for face in section.windows(2) {
        (0..knots.len()).for_each(|index| patch.add_row(&[point(index, face[0]), point(index, face[1])], index > 0));
    }
    for end in [0, knots.len() - 1].into_iter().filter(|_| section != CORRUGATED) {
        patch.add_face(&section.iter().map(|corner| point(end, *corner)).collect::<Vec<_>>());
    }
    let is_caster = nodes.iter().any(|node| node.height + node.clearance >= LOWEST_CASTER);
    MeshPatch { charts, ..patch }.in_pass(if is_caster { Pass::Caster } else { Pass::Solid })
}

fn posts(nodes: &[Node], thickness: f64) -> Vec<Prop> {
    let (mut posts, mut due) = (Vec::new(), 0.0);
    for pair in nodes.windows(2) {
        let (from, to, chord) = (pair[0], pair[1], (pair[1].position - pair[0].position).truncate());
        while due <= chord.length() {
            let fraction = due / chord.length();
            let top = from.top().lerp(to.top(), fraction);
            let above = from.height + (to.height - from.height) * fraction + from.clearance.clamp(0.0, 1.0);
            let size = DVec3::new(thickness, thickness, above + POST_DEPTH);
            let post =
                Prop::standing(Model::Box(Finish::Steel), top - DVec3::Z * (size.z + 0.02), chord.to_angle(), size);
            posts.push(Prop { clearance: -POST_DEPTH, ..post });
            due += POST_SPACING.max(chord.length() / MAX_POSTS_PER_STRETCH);
        }
        due -= chord.length();
    }
    posts
}

pub fn add(owner: Owner, barrier: Barrier, nodes: &[Node], chunk: &mut Chunk) {
    let mut nodes = nodes.to_vec();
    nodes.dedup_by(|a, b| a.position.truncate().abs_diff_eq(b.position.truncate(), 1e-3));
    if nodes.len() < 2 {
        return;
    }
    let whole = |material, section| (vec![extrusion(material, &nodes, section, |node| [0.0, node.height])], Vec::new());
    let (patches, posts) = match barrier {
        Barrier::LowKerb | Barrier::Kerb => whole(Material::Kerbstone, BOX),
        Barrier::Wall => whole(Material::Concrete, BOX),
        Barrier::Jersey => whole(Material::Concrete, JERSEY),
        Barrier::Hedge => whole(Material::Leaves, BOX),
        Barrier::Platform => whole(Material::Paving, BOX),
        Barrier::Rail => whole(Material::Zinc, BOX),
        Barrier::Roof => {
            let top = extrusion(Material::Veil, &nodes, BOX, |node| [0.0, node.height]);
            (vec![top.in_pass(Pass::Decal)], Vec::new())
        }
        Barrier::GuardRail => {
            let beam =
                |node: &Node| [if node.height > BEAM[0] + BEAM[1] { node.height - BEAM[0] } else { 0.0 }, node.height];
            (vec![extrusion(Material::Zinc, &nodes, CORRUGATED, beam)], posts(&nodes, 0.07))
        }
        Barrier::Fence => {
            let rail = |fraction: f64| {
                extrusion(Material::Steel, &nodes, BOX, |node| [-0.05, 0.0].map(|depth| node.height * fraction + depth))
            };
            (vec![rail(0.35), rail(0.68), rail(1.0)], posts(&nodes, 0.07))
        }
    };
    chunk.patches.extend(patches.into_iter().map(|patch| MeshPatch { owner, ..patch }));
    chunk.props.extend(posts.into_iter().map(|post| (owner, post)));
}
