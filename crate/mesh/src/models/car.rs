use glam::{DVec3, dvec3};
use roadlens_scene::Material;

use super::{
    TINTED,
    solids::{cuboid, cylinder, loft},
};
use crate::MeshPatch;

/// Each cross-section, from tail to nose, has x, half the width, bottom and top.
const BODY: &[[f64; 4]] = &[
    [-2.15, 0.72, 0.42, 0.80],
    [-2.08, 0.84, 0.28, 0.95],
    [-1.70, 0.90, 0.22, 0.99],
    [0.90, 0.90, 0.20, 0.95],
    [1.70, 0.88, 0.22, 0.84],
    [2.06, 0.80, 0.24, 0.74],
    [2.18, 0.64, 0.32, 0.62],
];
const CABIN: &[[f64; 4]] =
    &[[-1.92, 0.74, 0.90, 0.97], [-1.25, 0.76, 0.90, 1.41], [0.22, 0.76, 0.90, 1.43], [1.08, 0.78, 0.88, 0.94]];
const ROOF: &[[f64; 4]] =
    &[[-1.36, 0.58, 1.36, 1.40], [-1.15, 0.66, 1.36, 1.46], [0.05, 0.66, 1.37, 1.48], [0.28, 0.60, 1.38, 1.42]];
const WHEEL_RADIUS: f64 = 0.34;
/// The rear hubs come first.
pub const HUBS: [DVec3; 4] = [
    dvec3(-1.35, -0.79, WHEEL_RADIUS),
    dvec3(-1.35, 0.79, WHEEL_RADIUS),
    dvec3(1.35, -0.79, WHEEL_RADIUS),
    dvec3(1.35, 0.79, WHEEL_RADIUS),
];
pub const TAIL_LAMPS: [DVec3; 2] = [dvec3(-2.09, -0.56, 0.80), dvec3(-2.09, 0.56, 0.80)];
pub const TAIL_LAMP_SIZE: DVec3 = dvec3(0.14, 0.42, 0.11);

/// Returns a ring that narrows toward its top by the fraction `taper`, with rounded shoulders.
fn section([x, half_width, bottom, top]: [f64; 4], taper: f64) -> Vec<DVec3> {
    let profile = [(0.0, 0.0), (0.92, 0.0), (1.0, 0.2), (1.0, 0.7), (0.95, 0.92), (0.78, 1.0)];
    let point = |(out, up): (f64, f64)| dvec3(x, half_width * out * (1.0 - taper * up), bottom + (top - bottom) * up);
    let mirrored = profile[1..].iter().rev().map(|(out, up)| (-out, *up));
    profile.into_iter().chain(mirrored).map(point).collect()
}

/// Returns the body's outline, lying on the road.
fn shadow() -> MeshPatch {
    let side = |sign: f64| BODY.iter().map(move |[x, half_width, ..]| dvec3(x * 1.04, sign * (half_width + 0.1), 0.0));
    loft(Material::Shade, &[side(-1.0).chain(side(1.0).rev()).collect()])
}

fn hull(material: Material, sections: &[[f64; 4]], taper: f64) -> MeshPatch {
    loft(material, &sections.iter().map(|at| section(*at, taper)).collect::<Vec<_>>())
}

/// Returns a hatchback, 4.3 m long, without its wheels. Its origin is on the road, midway between the axles.
pub fn body() -> Vec<MeshPatch> {
    let mut patches = vec![
        shadow(),
        hull(TINTED, BODY, 0.03),
        hull(Material::Glass, CABIN, 0.14),
        hull(TINTED, ROOF, 0.04),
        cuboid(Material::Black, dvec3(2.15, 0.0, 0.40), dvec3(0.1, 0.9, 0.12)),
        cuboid(Material::Black, dvec3(-2.11, 0.0, 0.36), dvec3(0.12, 1.4, 0.16)),
        cuboid(Material::White, dvec3(-2.15, 0.0, 0.58), dvec3(0.03, 0.5, 0.11)),
    ];
    for (side, lamp) in [-1.0, 1.0].into_iter().zip(TAIL_LAMPS) {
        patches.push(cuboid(Material::White, dvec3(2.06, side * 0.55, 0.65), dvec3(0.18, 0.32, 0.1)));
        patches.push(cuboid(Material::Glass, lamp, TAIL_LAMP_SIZE));
        patches.push(cuboid(TINTED, dvec3(0.72, side * 0.93, 1.0), dvec3(0.12, 0.2, 0.11)));
        patches.push(cuboid(TINTED, dvec3(-0.45, side * 0.70, 1.16), dvec3(0.1, 0.08, 0.46)));
    }
    patches
}

/// A wheel has a bar across its hub, so that it can be seen to turn.
pub fn wheel(hub: DVec3) -> Vec<MeshPatch> {
    let axle = |half: f64| [hub - DVec3::Y * half, hub + DVec3::Y * half];
    vec![
        cylinder(Material::Black, axle(0.13), WHEEL_RADIUS),
        cylinder(Material::Steel, axle(0.14), 0.21),
        cuboid(Material::Black, hub, dvec3(0.36, 0.29, 0.06)),
    ]
}

pub fn car() -> Vec<MeshPatch> {
    body().into_iter().chain(HUBS.into_iter().flat_map(wheel)).collect()
}

pub fn far_car() -> Vec<MeshPatch> {
    vec![
        cuboid(TINTED, dvec3(0.0, 0.0, 0.55), dvec3(4.3, 1.8, 0.8)),
        cuboid(Material::Glass, dvec3(-0.35, 0.0, 1.15), dvec3(2.6, 1.5, 0.45)),
        cuboid(TINTED, dvec3(-0.5, 0.0, 1.42), dvec3(1.5, 1.3, 0.1)),
    ]
}
