use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use roadlens_scene::Material;

use crate::{MeshPatch, Owner};

const ROUND_SIDES: usize = 12;

/// Returns a smooth skin over rings of equally many points, with flat ends.
pub fn loft(material: Material, rings: &[Vec<DVec3>]) -> MeshPatch {
    let mut patch = MeshPatch::new(Owner::Scenery, material);
    for (index, ring) in rings.iter().enumerate() {
        patch.add_row(&[ring, &ring[..1]].concat(), index > 0);
    }
    for ring in [&rings[0], &rings[rings.len() - 1]] {
        patch.add_face(ring);
    }
    patch
}

pub fn frustum(material: Material, [from, to]: [DVec3; 2], radii: [f64; 2]) -> MeshPatch {
    let (u, v) = (to - from).normalize_or(DVec3::Z).any_orthonormal_pair();
    let ring = |centre: DVec3, radius: f64| {
        let angles = (0..ROUND_SIDES).map(|side| TAU * side as f64 / ROUND_SIDES as f64);
        angles.map(|angle| centre + (u * angle.cos() + v * angle.sin()) * radius).collect()
    };
    loft(material, &[ring(from, radii[0]), ring(to, radii[1])])
}

pub fn cylinder(material: Material, ends: [DVec3; 2], radius: f64) -> MeshPatch {
    frustum(material, ends, [radius; 2])
}

/// Returns flat facets about the z axis, through rings of a radius at a height. Each ring is turned against the one
/// before.
pub fn faceted(material: Material, sides: usize, rings: &[[f64; 2]]) -> MeshPatch {
    let mut patch = MeshPatch::new(Owner::Scenery, material);
    let point = |ring: usize, side: usize| {
        let [radius, height] = rings[ring];
        (DVec2::from_angle(TAU * (side as f64 + ring as f64 / 2.0) / sides as f64) * radius).extend(height)
    };
    for (ring, side) in (1..rings.len()).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
        patch.add_face(&[point(ring - 1, side), point(ring - 1, side + 1), point(ring, side)]);
        patch.add_face(&[point(ring, side), point(ring - 1, side + 1), point(ring, side + 1)]);
    }
    patch
}

pub fn cuboid(material: Material, centre: DVec3, size: DVec3) -> MeshPatch {
    let mut patch = MeshPatch::new(Owner::Scenery, material);
    for axis in 0..3 {
        let [normal, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(axis + turn) % 3] * size / 2.0);
        for sign in [1.0, -1.0] {
            patch.add_face(&[u + v, v - u, -u - v, u - v].map(|corner| centre + normal * sign + corner));
        }
    }
    patch
}
