use glam::{DQuat, DVec3, dvec3};
use roadlens_network::Mount;
use roadlens_scene::Material;

use super::solids::{cuboid, cylinder};
use crate::Patch;

/// Depth, breadth and length of a light's housing.
const HEAD: DVec3 = dvec3(0.24, 0.34, 0.96);
const SIGN_RADIUS: f64 = 0.35;

pub fn post(foot: DVec3, height: f64) -> Patch {
    cylinder(Material::Steel, [foot, foot + DVec3::Z * height], 0.055)
}

pub fn traffic_light(position: DVec3, mount: Mount) -> Vec<Patch> {
    let middle = DVec3::Z * mount.height();
    let (size, to_red) = if mount.is_horizontal { (dvec3(HEAD.x, HEAD.z, HEAD.y), DVec3::Y) } else { (HEAD, DVec3::Z) };
    let lamp =
        |material, step: f64| cylinder(material, [0.1, 0.14].map(|x| middle + DVec3::X * x + to_red * step), 0.11);
    let mut patches = vec![
        cuboid(Material::Black, middle, size),
        lamp(Material::Red, 0.3),
        lamp(Material::Yellow, 0.0),
        lamp(Material::Green, -0.3),
    ];
    // Such a light hangs over the road, where a pole cannot stand.
    patches.extend((!mount.is_horizontal).then(|| post(DVec3::ZERO, mount.height())));
    put_up(patches, position, mount)
}

pub fn sign(position: DVec3, mount: Mount) -> Vec<Patch> {
    let disc =
        |material, depths: [f64; 2], radius| cylinder(material, depths.map(|x| dvec3(x, 0.0, mount.height())), radius);
    let patches = vec![
        post(DVec3::ZERO, mount.height()),
        disc(Material::Red, [0.06, 0.08], SIGN_RADIUS),
        disc(Material::White, [0.08, 0.1], 0.72 * SIGN_RADIUS),
    ];
    put_up(patches, position, mount)
}

fn put_up(mut patches: Vec<Patch>, position: DVec3, mount: Mount) -> Vec<Patch> {
    let (foot, turn) = (position - DVec3::Z * mount.clearance, DQuat::from_rotation_z(mount.facing));
    patches.iter_mut().flat_map(|patch| &mut patch.points).for_each(|point| *point = foot + turn * *point);
    patches
}
