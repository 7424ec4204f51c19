//! The models of all that moves, and a lidar's points.

use glam::{DQuat, DVec3, Vec3, dvec3};
use roadlens_scene::{Detail, Instance, Material, Puppet, Style, Tile};

use crate::{
    Owner, Patch,
    models::{TINTED, car, solids, walker},
    packer::Packer,
};

/// A point's size is this share of its range, within these sizes.
const POINT_SHARE: f64 = 0.0035;
const POINT_SIZES: [f64; 2] = [0.035, 0.3];

/// A triangle of a user's model, with its colour.
pub type Facet = ([Vec3; 3], Vec3);

fn chevron() -> Patch {
    let mut patch = Patch::new(Owner::Scenery, TINTED);
    for side in [-1.0, 1.0] {
        patch.add_face(&[(0.45, 0.0), (-0.15, 0.55), (-0.5, 0.55), (0.1, 0.0)].map(|(x, y)| dvec3(x, side * y, 0.04)));
    }
    patch
}

pub fn puppet_patches(puppet: Puppet) -> Vec<Patch> {
    match puppet {
        Puppet::Body => car::body(),
        Puppet::Wheel => car::wheel(DVec3::ZERO),
        Puppet::Car => car::car(),
        Puppet::FarCar => car::far_car(),
        Puppet::Walker => walker::torso(),
        Puppet::Leg => walker::leg(),
        Puppet::Block => vec![solids::cuboid(TINTED, DVec3::ZERO, DVec3::ONE)],
        Puppet::Lens => vec![solids::cylinder(TINTED, [DVec3::X * -0.5, DVec3::X * 0.5], 0.5)],
        Puppet::Chevron => vec![chevron()],
    }
}

/// One batch for each [`Puppet`]. A user's model takes the place of the first car's body.
pub fn puppets_tile(own_body: Option<&[Facet]>) -> Tile {
    let imported = |facets: &[Facet]| {
        let mut patch = Patch::new(Owner::Scenery, Material::Imported);
        for (corners, colour) in facets {
            patch.add_face(&corners.map(|corner| corner.as_dvec3()));
            patch.charts.extend([colour.as_dvec3(); 3]);
        }
        vec![patch]
    };
    let mut packer = Packer::new(DVec3::ZERO, Detail::FINEST.into());
    for puppet in Puppet::ALL {
        let own = own_body.filter(|_| puppet == Puppet::Body);
        packer.add_model(&own.map_or_else(|| puppet_patches(puppet), imported), []);
    }
    packer.finish()
}

/// The points are relative to the origin.
pub fn cloud_tile(origin: DVec3, points: impl Iterator<Item = (DVec3, Material)>) -> Tile {
    let mut pyramid = Patch::new(Owner::Scenery, TINTED);
    pyramid.points = vec![dvec3(0.8, 0.0, 0.0), dvec3(-0.4, 0.7, 0.0), dvec3(-0.4, -0.7, 0.0), DVec3::Z];
    pyramid.triangles = vec![[0, 1, 3], [1, 2, 3], [2, 0, 3]];
    let instance = |(point, material): (DVec3, Material)| {
        let size = (point.length() * POINT_SHARE).clamp(POINT_SIZES[0], POINT_SIZES[1]);
        Instance::new(point, DQuat::IDENTITY, DVec3::splat(size), 0.0, Style::plain(material))
    };
    let mut packer = Packer::new(origin, Detail::FINEST.into());
    packer.add_model(&[pyramid], points.map(instance));
    packer.finish()
}
