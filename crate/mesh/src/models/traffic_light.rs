use glam::{DQuat, DVec3, dvec3};
use roadlens_network::Signal;
use roadlens_scene::Material;

use super::solids::{cuboid, cylinder};
use crate::{Owner, Patch};

const HEAD: DVec3 = dvec3(0.24, 0.34, 0.96);
/// Files that give no height mean the foot of the pole.
const LOWEST_HEAD: f64 = 2.2;

pub fn traffic_light(index: usize, signal: &Signal) -> Vec<Patch> {
    let middle = signal.clearance.max(LOWEST_HEAD) + HEAD.z / 2.0;
    let lamp = |material, rise: f64| cylinder(material, [0.1, 0.14].map(|x| dvec3(x, 0.0, middle + rise)), 0.11);
    let mut patches = vec![
        cylinder(Material::Steel, [DVec3::ZERO, DVec3::Z * middle], 0.055),
        cuboid(Material::Black, DVec3::Z * middle, HEAD),
        lamp(Material::Red, 0.3),
        lamp(Material::Yellow, 0.0),
        lamp(Material::Green, -0.3),
    ];
    let (foot, turn) = (signal.position - DVec3::Z * signal.clearance, DQuat::from_rotation_z(signal.facing));
    for patch in &mut patches {
        patch.owner = Owner::Signal(index);
        patch.points.iter_mut().for_each(|point| *point = foot + turn * *point);
    }
    patches
}
