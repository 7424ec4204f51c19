use glam::{DVec3, dvec3};
use roadlens_scene::Material;

use super::{
    TINTED,
    solids::{cuboid, faceted},
};
use crate::MeshPatch;

pub const HIPS: [DVec3; 2] = [dvec3(0.0, -0.1, 0.88), dvec3(0.0, 0.1, 0.88)];

/// Returns the body from the hips up, of a person 1.75 m tall.
pub fn torso() -> Vec<MeshPatch> {
    let arm = |side: f64| cuboid(TINTED, dvec3(0.0, side * 0.26, 1.14), dvec3(0.11, 0.09, 0.6));
    vec![
        faceted(TINTED, 7, &[[0.0, 0.85], [0.18, 0.86], [0.21, 1.4], [0.06, 1.5]]),
        faceted(Material::Timber, 7, &[[0.05, 1.48], [0.11, 1.57], [0.11, 1.68], [0.0, 1.75]]),
        arm(-1.0),
        arm(1.0),
    ]
}

/// A leg hangs from its origin.
pub fn leg() -> Vec<MeshPatch> {
    vec![cuboid(Material::Glass, DVec3::NEG_Z * HIPS[0].z / 2.0, dvec3(0.15, 0.14, HIPS[0].z))]
}
