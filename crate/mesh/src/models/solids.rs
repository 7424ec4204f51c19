use std::f64::consts::TAU;

use glam::DVec3;
use roadlens_scene::Material;

use crate::{Owner, Patch};

const ROUND_SIDES: usize = 14;

/// A smooth skin over rings of equally many points, with flat ends.
pub fn loft(material: Material, rings: &[Vec<DVec3>]) -> Patch {
    let mut patch = Patch::new(Owner::Scenery, material);
    for (index, ring) in rings.iter().enumerate() {
        patch.add_row(&[ring, &ring[..1]].concat(), index > 0);
    }
    for ring in [&rings[0], &rings[rings.len() - 1]] {
        add_face(&mut patch, ring);
    }
    patch
}

fn add_face(patch: &mut Patch, corners: &[DVec3]) {
    let first = patch.points.len() as u32;
    patch.points.extend(corners);
    for corner in 2..corners.len() as u32 {
        patch.add_triangle([first, first + corner - 1, first + corner]);
    }
}

pub fn cylinder(material: Material, [from, to]: [DVec3; 2], radius: f64) -> Patch {
    let (u, v) = (to - from).normalize_or(DVec3::Z).any_orthonormal_pair();
    let ring = |centre: DVec3| {
        let angles = (0..ROUND_SIDES).map(|side| TAU * side as f64 / ROUND_SIDES as f64);
        angles.map(|angle| centre + (u * angle.cos() + v * angle.sin()) * radius).collect()
    };
    loft(material, &[ring(from), ring(to)])
}

pub fn cuboid(material: Material, centre: DVec3, size: DVec3) -> Patch {
    let mut patch = Patch::new(Owner::Scenery, material);
    for axis in 0..3 {
        let [normal, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(axis + turn) % 3] * size / 2.0);
        for sign in [1.0, -1.0] {
            add_face(&mut patch, &[u + v, v - u, -u - v, u - v].map(|corner| centre + normal * sign + corner));
        }
    }
    patch
}
