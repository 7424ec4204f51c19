//! Triangles that rays can be cast at.

use glam::{Vec3, Vec3A};
use obvhs::{
    aabb::Aabb,
    bvh2::{Bvh2, leaf_collapser::collapse},
    ploc::{PlocBuilder, PlocSearchDistance, SortPrecision},
    ray::{Ray, RayHit},
};

use crate::Class;

/// Triangles overlap by this fraction of their size, so that no ray slips between two.
const OVERLAP: f32 = 1e-4;
/// Boxes are padded by this much, since rounding makes rays miss a flat one.
const PADDING: f32 = 1e-3;
/// Paint that lies up to this many metres under a surface is hit in place of that surface.
const PAINT_LIFT: f32 = 0.02;

#[derive(Clone, Copy)]
pub(crate) struct Face {
    corner: Vec3,
    sides: [Vec3; 2],
    pub class: Class,
}

impl Face {
    /// Intersects a ray with the face by the Möller–Trumbore algorithm.
    pub fn distance(&self, ray: &Ray) -> f32 {
        let (direction, offset) = (Vec3::from(ray.direction), Vec3::from(ray.origin) - self.corner);
        let (across, up) = (direction.cross(self.sides[1]), offset.cross(self.sides[0]));
        let scale = 1.0 / self.sides[0].dot(across);
        let [u, v, distance] = [offset.dot(across), direction.dot(up), self.sides[1].dot(up)].map(|part| part * scale);
        if u.min(v) >= -OVERLAP && u + v <= 1.0 + OVERLAP && distance > 0.0 { distance } else { f32::INFINITY }
    }

    /// Returns the distance by which faces are ordered. Paint counts as a little nearer.
    fn rank(&self, ray: &Ray) -> f32 {
        let lift = if self.class == Class::Marking { PAINT_LIFT * ray.inv_direction.z.abs().min(50.0) } else { 0.0 };
        (self.distance(ray) - lift).max(0.0)
    }

    pub fn normal(&self) -> Vec3 {
        self.sides[0].cross(self.sides[1]).normalize_or(Vec3::Z)
    }
}

/// Returns `None` if there are no boxes.
pub(crate) fn tree(boxes: &[Aabb]) -> Option<Bvh2> {
    let indices = (0..boxes.len() as u32).collect();
    (!boxes.is_empty())
        .then(|| PlocBuilder::new().build(PlocSearchDistance::Low, boxes, indices, SortPrecision::U64, 2))
}

pub struct TriangleBvh {
    tree: Bvh2,
    /// The faces are in the tree's order.
    faces: Vec<Face>,
}

impl TriangleBvh {
    /// Returns `None` if there are no triangles.
    pub fn new(triangles: &[([Vec3; 3], Class)]) -> Option<Self> {
        let bounds = |(corners, class): &([Vec3; 3], Class)| {
            let Aabb { min, max } = Aabb::from_points(&corners.map(Vec3A::from));
            Aabb::new(min - PADDING, max + PADDING + Vec3A::Z * if *class == Class::Marking { PAINT_LIFT } else { 0.0 })
        };
        let mut tree = tree(&triangles.iter().map(bounds).collect::<Vec<_>>())?;
        collapse(&mut tree, 4, 1.0);
        let face = |index: &u32| {
            let ([a, b, c], class) = triangles[*index as usize];
            Face { corner: a, sides: [b - a, c - a], class }
        };
        Some(Self { faces: tree.primitive_indices.iter().map(face).collect(), tree })
    }

    pub(crate) fn bounds(&self) -> Aabb {
        *self.tree.nodes[0].aabb()
    }

    /// Returns the first face on a ray, with its [`Face::rank`].
    pub(crate) fn cast(&self, ray: Ray) -> Option<(f32, &Face)> {
        let mut hit = RayHit::none();
        let is_met = self.tree.ray_traverse(ray, &mut hit, |ray, index| self.faces[index].rank(ray));
        is_met.then(|| (hit.t, &self.faces[hit.primitive_id as usize]))
    }
}
