//! Arrows and words that lie on the road, to be read along +x.

use glam::{DVec2, DVec3, dvec2};
use roadlens_scene::Material;

use super::lettering::written;
use crate::{MeshPatch, Owner};

fn flat(point: DVec2) -> DVec3 {
    point.extend(0.0)
}

pub fn arrow([left, ahead, right]: [bool; 3]) -> MeshPatch {
    let mut patch = MeshPatch::new(Owner::Scenery, Material::White);
    // The arrow is drawn in metres across, with its shaft on y = 0, and then fitted to its box.
    let reach = |turns: bool| {
        if turns {
            0.72
        } else if ahead {
            0.25
        } else {
            0.08
        }
    };
    let [low, high] = [-reach(right), reach(left)];
    let mut add = |corners: &[DVec2], side: f64| {
        let fitted = corners.iter().map(|point| flat(dvec2(point.x, (point.y * side - low) / (high - low)) - 0.5));
        let mut face: Vec<_> = fitted.collect();
        if side < 0.0 {
            face.reverse();
        }
        patch.add_face(&face);
    };
    let fork = if ahead { 0.2 } else { 0.66 };
    // The parts meet without overlapping, which would show in an export.
    let top = |turns: bool| if ahead { 0.66 } else { fork + if turns { 0.14 } else { 0.1 } };
    add(&[dvec2(0.0, -0.08), dvec2(top(right), -0.08), dvec2(top(left), 0.08), dvec2(0.0, 0.08)], 1.0);
    if ahead {
        add(&[dvec2(0.66, -0.25), dvec2(1.0, 0.0), dvec2(0.66, 0.25)], 1.0);
    }
    for (_, side) in [(left, 1.0), (right, -1.0)].into_iter().filter(|(turns, _)| *turns) {
        let branch = [(0.02, 0.08), (0.14, 0.08), (0.23, 0.42), (0.14, 0.42)];
        let head = [(0.04, 0.42), (0.34, 0.42), (0.23, 0.72)];
        add(&branch.map(|(x, y)| dvec2(fork + x, y)), side);
        add(&head.map(|(x, y)| dvec2(fork + x, y)), side);
    }
    patch
}

pub fn lettering(text: &str) -> MeshPatch {
    let mut patch = MeshPatch::new(Owner::Scenery, Material::White);
    written(text).into_iter().for_each(|quad| patch.add_face(&quad.map(|point| flat(-point.perp()))));
    patch
}
