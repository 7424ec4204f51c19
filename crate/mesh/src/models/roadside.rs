//! Models of roadside objects, each within the unit box.

use glam::{DVec3, dvec3};
use roadlens_scene::Material;

use super::solids::{cuboid, faceted, frustum};
use crate::{MeshPatch, Owner};

fn between(material: Material, min: DVec3, max: DVec3) -> MeshPatch {
    cuboid(material, min.midpoint(max), max - min)
}

fn band(material: Material, [bottom, top]: [f64; 2]) -> MeshPatch {
    between(material, dvec3(-0.5, -0.5, bottom), dvec3(0.5, 0.5, top))
}

pub fn guide_post() -> Vec<MeshPatch> {
    vec![band(Material::White, [0.0, 0.62]), band(Material::Black, [0.62, 0.85]), band(Material::White, [0.85, 1.0])]
}

pub fn cone() -> Vec<MeshPatch> {
    let part = |material, ends: [f64; 2]| frustum(material, ends.map(|z| DVec3::Z * z), ends.map(|z| 0.4 - 0.33 * z));
    let stripes =
        [part(Material::Orange, [0.0, 0.45]), part(Material::White, [0.45, 0.7]), part(Material::Orange, [0.7, 1.0])];
    [band(Material::Orange, [0.0, 0.05])].into_iter().chain(stripes).collect()
}

pub fn marker() -> Vec<MeshPatch> {
    vec![faceted(Material::Steel, 4, &[[0.0, 0.0], [0.5, 0.6], [0.0, 1.0]])]
}

/// The lamp is made for a box half as wide as it is high.
pub fn lamp() -> Vec<MeshPatch> {
    let elbow = dvec3(0.0, 0.0, 0.93);
    vec![
        frustum(Material::Steel, [DVec3::ZERO, elbow], [0.026, 0.014]),
        frustum(Material::Steel, [elbow, dvec3(0.34, 0.0, 0.985)], [0.012, 0.008]),
        between(Material::Steel, dvec3(0.3, -0.042, 0.982), dvec3(0.5, 0.042, 1.0)),
        between(Material::White, dvec3(0.33, -0.034, 0.974), dvec3(0.48, 0.034, 0.982)),
    ]
}

fn trunk(height: f64) -> MeshPatch {
    faceted(Material::Timber, 4, &[[0.05, 0.0], [0.035, height]])
}

pub fn tree() -> Vec<MeshPatch> {
    vec![
        trunk(0.35),
        faceted(Material::Leaves, 7, &[[0.0, 0.26], [0.36, 0.34], [0.5, 0.56], [0.43, 0.79], [0.22, 0.95], [0.0, 1.0]]),
    ]
}

pub fn conifer() -> Vec<MeshPatch> {
    let tiers = [[0.0, 0.17], [0.5, 0.14], [0.22, 0.45], [0.37, 0.42], [0.12, 0.72], [0.24, 0.69], [0.0, 1.0]];
    vec![trunk(0.2), faceted(Material::Needles, 6, &tiers)]
}

pub fn bush() -> Vec<MeshPatch> {
    vec![faceted(Material::Leaves, 6, &[[0.36, 0.0], [0.5, 0.38], [0.36, 0.82], [0.0, 1.0]])]
}

pub fn crown() -> Vec<MeshPatch> {
    vec![faceted(Material::Leaves, 4, &[[0.0, 0.0], [0.6, 0.5], [0.0, 1.0]])]
}

pub fn gantry() -> Vec<MeshPatch> {
    let leg = |side: f64| cuboid(Material::Steel, dvec3(0.0, side * 0.485, 0.5), dvec3(1.0, 0.03, 1.0));
    vec![leg(-1.0), leg(1.0), band(Material::Steel, [0.9, 1.0])]
}

pub fn arch() -> Vec<MeshPatch> {
    const INNER: [[f64; 2]; 4] = [[0.47, 0.0], [0.47, 0.74], [0.39, 0.89], [0.22, 0.94]];
    const OUTER: [[f64; 2]; 4] = [[0.5, 0.0], [0.5, 0.78], [0.41, 0.95], [0.23, 1.0]];
    let whole = |half: [[f64; 2]; 4]| -> Vec<_> {
        half.into_iter().chain(half.into_iter().rev().map(|[y, z]| [-y, z])).collect()
    };
    let (inner, outer, mut patch) = (whole(INNER), whole(OUTER), MeshPatch::new(Owner::Scenery, Material::Concrete));
    let around = [(-0.5, &inner), (0.5, &inner), (0.5, &outer), (-0.5, &outer)];
    for (step, face) in (1..inner.len()).flat_map(|step| (0..4).map(move |face| (step, face))) {
        let corners = [(face, step - 1), (face + 1, step - 1), (face + 1, step), (face, step)];
        patch.add_face(
            &corners.map(|(edge, step)| {
                dvec3(around[edge % 4].0, around[edge % 4].1[step][0], around[edge % 4].1[step][1])
            }),
        );
    }
    vec![patch]
}
