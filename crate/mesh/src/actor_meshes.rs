//! Meshes for cars, pedestrians and a lidar's points.

use glam::{DQuat, DVec3, Vec3, dvec3};
use roadlens_scene::{ActorMesh, Detail, Instance, Material, Style, Tile};

use crate::{
    MeshPatch, Owner,
    models::{TINTED, car, pedestrian, solids},
    packer::Packer,
};

/// A point's size is this fraction of its range, within these sizes.
const POINT_FRACTION: f64 = 0.0035;
const POINT_SIZES: [f64; 2] = [0.035, 0.3];

/// A triangle of a user's model, with its colour.
pub type Facet = ([Vec3; 3], Vec3);

fn chevron() -> MeshPatch {
    let mut patch = MeshPatch::new(Owner::Scenery, TINTED);
    for side in [-1.0, 1.0] {
        patch.add_face(&[(0.45, 0.0), (-0.15, 0.55), (-0.5, 0.55), (0.1, 0.0)].map(|(x, y)| dvec3(x, side * y, 0.04)));
    }
    patch
}

pub fn actor_mesh_patches(actor_mesh: ActorMesh) -> Vec<MeshPatch> {
    match actor_mesh {
        ActorMesh::Body => car::body(),
        ActorMesh::Wheel => car::wheel(DVec3::ZERO),
        ActorMesh::Car => car::car(),
        ActorMesh::FarCar => car::far_car(),
        ActorMesh::Pedestrian => pedestrian::torso(),
        ActorMesh::Leg => pedestrian::leg(),
        ActorMesh::Block => vec![solids::cuboid(TINTED, DVec3::ZERO, DVec3::ONE)],
        ActorMesh::Lens => vec![solids::cylinder(TINTED, [DVec3::X * -0.5, DVec3::X * 0.5], 0.5)],
        ActorMesh::Chevron => vec![chevron()],
    }
}

/// Returns a tile with one batch for each [`ActorMesh`]. A user's model takes the place of the ego's body.
pub fn actor_meshes_tile(own_body: Option<&[Facet]>) -> Tile {
    let imported = |facets: &[Facet]| {
        let mut patch = MeshPatch::new(Owner::Scenery, Material::Imported);
        for (corners, colour) in facets {
            patch.add_face(&corners.map(|corner| corner.as_dvec3()));
            patch.charts.extend([colour.as_dvec3(); 3]);
        }
        vec![patch]
    };
    let mut packer = Packer::new(DVec3::ZERO, Detail::FINEST.into());
    for actor_mesh in ActorMesh::ALL {
        let own = own_body.filter(|_| actor_mesh == ActorMesh::Body);
        packer.add_model(&own.map_or_else(|| actor_mesh_patches(actor_mesh), imported), []);
    }
    packer.finish()
}

/// The points are relative to the origin.
pub fn cloud_tile(origin: DVec3, points: impl Iterator<Item = (DVec3, Material)>) -> Tile {
    let mut pyramid = MeshPatch::new(Owner::Scenery, TINTED);
    pyramid.points = vec![dvec3(0.8, 0.0, 0.0), dvec3(-0.4, 0.7, 0.0), dvec3(-0.4, -0.7, 0.0), DVec3::Z];
    pyramid.triangles = vec![[0, 1, 3], [1, 2, 3], [2, 0, 3]];
    let instance = |(point, material): (DVec3, Material)| {
        let size = (point.length() * POINT_FRACTION).clamp(POINT_SIZES[0], POINT_SIZES[1]);
        Instance::new(point, DQuat::IDENTITY, DVec3::splat(size), 0.0, Style::plain(material))
    };
    let mut packer = Packer::new(origin, Detail::FINEST.into());
    packer.add_model(&[pyramid], points.map(instance));
    packer.finish()
}
