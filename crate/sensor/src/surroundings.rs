//! All that is around a sensor at one moment, in a frame with the map's axes and the sensor at its origin.

use glam::{DVec3, Quat, Vec3, Vec3A};
use obvhs::{
    aabb::Aabb,
    bvh2::Bvh2,
    ray::{Ray, RayHit},
};
use roadlens_scene::{Bounds, Placement};

use crate::{
    Class, TriangleBvh,
    solid::{Face, tree},
};

struct Placed<'a> {
    solid: &'a TriangleBvh,
    /// This is the sensor, in the solid's frame.
    eye: Vec3A,
    /// This is `None` if the solid has the map's axes.
    rotation: Option<Quat>,
}

impl Placed<'_> {
    fn own(&self, ray: &Ray) -> Ray {
        match self.rotation {
            Some(rotation) => Ray::new(self.eye, rotation.inverse() * ray.direction, 0.0, ray.tmax),
            None => Ray { origin: self.eye, ..*ray },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub range: f32,
    /// The normal points toward the sensor.
    pub normal: Vec3,
    pub class: Class,
}

pub struct Surroundings<'a> {
    tree: Option<Bvh2>,
    /// The solids are in the tree's order.
    placed: Vec<Placed<'a>>,
    /// The level ground is this far below the sensor. A ray hits it if it hits nothing else.
    height: f32,
}

impl<'a> Surroundings<'a> {
    pub fn new(eye: DVec3, ground: f64, solids: &[(&'a TriangleBvh, Placement)]) -> Self {
        let bounds = |(solid, Placement { position, rotation }): &(&TriangleBvh, Placement)| {
            let Aabb { min, max } = solid.bounds();
            let corners = Bounds { min: min.as_dvec3(), max: max.as_dvec3() }.corners();
            Aabb::from_points(&corners.map(|corner| (position - eye + *rotation * corner).as_vec3a()))
        };
        let tree = tree(&solids.iter().map(bounds).collect::<Vec<_>>());
        let place = |index: &u32| {
            let (solid, Placement { position, rotation }) = solids[*index as usize];
            let turned = Some(rotation.as_quat()).filter(|rotation| *rotation != Quat::IDENTITY);
            Placed { solid, eye: (rotation.inverse() * (eye - position)).as_vec3a(), rotation: turned }
        };
        let placed = tree.iter().flat_map(|tree| &tree.primitive_indices).map(place).collect();
        Self { tree, placed, height: (eye.z - ground) as f32 }
    }

    pub(crate) fn cast(&self, direction: Vec3, reach: f32) -> Option<Hit> {
        let ray = Ray::new(Vec3A::ZERO, direction.into(), 0.0, reach);
        let mut first: Option<(&Placed, &Face)> = None;
        if let Some(tree) = &self.tree {
            tree.ray_traverse(ray, &mut RayHit::none(), |ray, index| {
                let placed = &self.placed[index];
                let Some((rank, face)) = placed.solid.cast(placed.own(ray)) else { return f32::INFINITY };
                first = Some((placed, face));
                rank
            });
        }
        let on_ground = Hit { range: self.height / -direction.z, normal: Vec3::Z, class: Class::Terrain };
        let hit = first.map_or(on_ground, |(placed, face)| {
            let normal = placed.rotation.unwrap_or_default() * face.normal();
            let normal = if normal.dot(direction) > 0.0 { -normal } else { normal };
            Hit { range: face.distance(&placed.own(&ray)), normal, class: face.class }
        });
        (hit.range > 0.0 && hit.range <= reach && (first.is_some() || self.height > 0.0)).then_some(hit)
    }
}
