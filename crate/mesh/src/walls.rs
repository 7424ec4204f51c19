//! Upright faces: kerbs between lanes of different height, and flanks that give raised surfaces a thickness.

use std::collections::HashMap;

use glam::DVec3;
use roadlens_network::{Item, LaneId, SampledSurface, Section};
use roadlens_scene::{Layer, Material};

use crate::{MeshPatch, Owner, rows::is_joined};

/// Lower steps are rounding.
const LOWEST_STEP: f64 = 0.002;
const LOWEST_FLANK: f64 = 0.05;
pub const FLANK_DEPTH: f64 = 0.7;

/// Builds a wall through pairs of points, wherever it is high enough. Each pair says whether it joins the one before.
fn wall(owner: Owner, posts: impl Iterator<Item = ([DVec3; 2], bool)>, lowest: f64) -> MeshPatch {
    let mut patch = MeshPatch::new(owner, Material::Concrete);
    let is_high = |[a, b]: [DVec3; 2]| (a.z - b.z).abs() > lowest;
    let (mut before, mut was_built) = (None, false);
    for (post, is_joined) in posts {
        let span = before.replace(post).filter(|before| is_joined && (is_high(*before) || is_high(post)));
        if let Some(before) = span {
            if !was_built {
                patch.add_row(&before, false);
            }
            patch.add_row(&post, true);
        }
        was_built = span.is_some();
    }
    patch
}

fn flank_post(top: DVec3, ground: f64) -> [DVec3; 2] {
    [top.with_z((top.z - FLANK_DEPTH).max(ground).min(top.z)), top]
}

/// Returns a function that counts how many of the edges lie in the same place as one of them.
pub fn count_uses<'a>(edges: impl Iterator<Item = &'a [DVec3; 2]>) -> impl Fn(&[DVec3; 2]) -> usize {
    let key = |edge: &[DVec3; 2]| (edge[0].midpoint(edge[1]) / LOWEST_STEP).round().to_array().map(|cell| cell as i64);
    let mut uses = HashMap::new();
    edges.for_each(|edge| *uses.entry(key(edge)).or_insert(0) += 1);
    move |edge| uses[&key(edge)]
}

/// Returns the `edges` above the ground that touch no other of the `edges` or of the `sealed` ones.
pub fn open_edges(edges: &[[DVec3; 2]], sealed: &[[DVec3; 2]], ground: f64) -> Vec<[DVec3; 2]> {
    let is_raised = |edge: &&[DVec3; 2]| edge[0].z.max(edge[1].z) > ground + LOWEST_FLANK;
    let uses = count_uses(edges.iter().chain(sealed).filter(is_raised));
    edges.iter().filter(is_raised).filter(|edge| uses(edge) == 1).copied().collect()
}

/// Each face stands alone, so that corners stay sharp.
pub fn flanks(item: Item, edges: &[[DVec3; 2]], ground: f64) -> MeshPatch {
    let posts =
        edges.iter().flat_map(|[from, to]| [(flank_post(*from, ground), false), (flank_post(*to, ground), true)]);
    wall(Owner::Extra(item, Layer::Earthworks), posts, LOWEST_FLANK)
}

/// Returns the flanks below a surface's outer edges, where they have no neighbour.
pub fn surface_flanks(surface: &SampledSurface, section: &Section, ground: f64) -> impl Iterator<Item = MeshPatch> {
    let edges =
        [(0, 0), (surface.rows[0].points.len() - 1, section.lanes.len() - 1)].into_iter().zip(section.has_neighbour);
    edges.filter(|(_, has_neighbour)| !has_neighbour).map(move |((line, slot), _)| {
        let post =
            |row: usize| (flank_post(surface.rows[row].points[line], ground), row > 0 && is_joined(surface, row));
        wall(
            Owner::Extra(Item::Lane(section.lanes[slot]), Layer::Earthworks),
            (0..surface.rows.len()).map(post),
            LOWEST_FLANK,
        )
    })
}

/// Returns whether two neighbouring lanes differ by more than a height.
pub fn has_step(surface: &SampledSurface, height: f64) -> bool {
    let mut steps = surface.rows.iter().flat_map(|row| row.points[surface.columns..].chunks(surface.columns + 1));
    steps.any(|step| matches!(step, [right, left, ..] if (left.z - right.z).abs() > height))
}

/// Returns the steps between a sampled surface's lanes that are higher than `lowest`. Each belongs to the lane on top
/// of it.
pub fn kerbs<'a>(
    surface: &'a SampledSurface,
    lanes: &'a [LaneId],
    lowest: f64,
) -> impl Iterator<Item = MeshPatch> + 'a {
    let rows = 0..surface.rows.len();
    (1..lanes.len()).map(move |slot| {
        let step = |row| [surface.edges(row, slot - 1)[1], surface.edges(row, slot)[0]];
        let rise: f64 = rows.clone().map(step).map(|[right, left]| left.z - right.z).sum();
        let owner = Owner::Kerb(lanes[if rise > 0.0 { slot } else { slot - 1 }]);
        wall(owner, rows.clone().map(|row| (step(row), row > 0 && is_joined(surface, row))), LOWEST_STEP.max(lowest))
    })
}
