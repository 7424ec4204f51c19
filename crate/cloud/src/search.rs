//! Finds points of the whole cloud, whatever is drawn.

use glam::{DVec2, DVec3};
use roadlens_scene::{Bounds, Ray};

use crate::{
    Octree, morton,
    octree::{BLOCK_LEVEL, Block, INTENSITY_BITS, PER_METRE},
};

/// A shorter run of points is not divided.
const MIN_DIVIDED: usize = 48;
/// The ground under a place is told by the points within the first of these many metres that has enough.
const GROUND_RADII: [f64; 2] = [0.5, 1.5];
/// A surface is a layer of this thickness with at least so many points, and with this share of the fullest layer's.
const LAYER: (f64, usize, f64) = (0.15, 3, 0.25);
/// A surface within so many metres of a lane is its own. Without one, the lowest is the ground.
const OWN_SURFACE: f64 = 2.0;

type MayHold<'a> = &'a dyn Fn(Bounds) -> bool;

fn search_run(block: &Block, points: &[u64], level: i32, may_hold: MayHold, visit: &mut dyn FnMut(DVec3)) {
    let hidden_bits = INTENSITY_BITS + 3 * level as u32;
    let min = block.point(points[0].checked_shr(hidden_bits).map_or(0, |cube| cube << hidden_bits)).position;
    if !may_hold(Bounds { min, max: min + 2_f64.powi(level) / PER_METRE }) {
        return;
    }
    if points.len() < MIN_DIVIDED || level == 0 {
        return points.iter().for_each(|packed| visit(block.point(*packed).position));
    }
    for cube in morton::cubes(points, level - 1, |packed| packed >> INTENSITY_BITS) {
        search_run(block, cube, level - 1, may_hold, visit);
    }
}

/// Gives the height of each surface among sorted heights, from the lowest.
fn surfaces(heights: &[f64]) -> Vec<f64> {
    let layer = |first: usize| &heights[first..heights.partition_point(|z| *z <= heights[first] + LAYER.0)];
    let fullest = (0..heights.len()).map(|first| layer(first).len()).max().unwrap_or(0);
    let least = LAYER.1.max((LAYER.2 * fullest as f64) as usize);
    let layers: Vec<_> = (0..heights.len()).map(layer).filter(|layer| layer.len() >= least).collect();
    let overlapping = layers.chunk_by(|lower, upper| upper[0] - lower[0] <= LAYER.0);
    // Of equally full layers the lowest is taken, since a wall stands on the ground.
    overlapping
        .filter_map(|run| run.iter().rev().max_by_key(|it| it.len()))
        .map(|layer| layer[layer.len() / 2])
        .collect()
}

impl Octree {
    /// Visits the points in all cubes that pass a test, and perhaps some more.
    fn search(&self, node: usize, may_hold: MayHold, visit: &mut dyn FnMut(DVec3)) {
        let node = &self.nodes[node];
        if may_hold(node.bounds) {
            node.children.iter().for_each(|child| self.search(*child, may_hold, visit));
            for (block, points) in self.runs(node).take_while(|_| node.children.is_empty()) {
                search_run(block, points, node.level.min(BLOCK_LEVEL), may_hold, visit);
            }
        }
    }

    /// Gives the point that is meant by a ray: of those in front within an angle and a range of heights, the nearest.
    pub fn pick(&self, ray: Ray, angle: f64, [low, high]: [f64; 2]) -> Option<DVec3> {
        let place = |point: DVec3| {
            let along = (point - ray.origin).dot(ray.direction);
            (along, point.distance(ray.origin + ray.direction * along))
        };
        let may_hold = |bounds: Bounds| {
            let ((along, aside), radius) = (place(bounds.centre()), bounds.min.distance(bounds.max) / 2.0);
            along > -radius && aside <= radius + ray.width(angle, along + radius)
        };
        let mut hits = Vec::new();
        self.search(self.root(), &may_hold, &mut |point| {
            let (along, aside) = place(point);
            if along > 0.0 && aside <= ray.width(angle, along) && (low..=high).contains(&point.z) {
                hits.push((along, aside, point));
            }
        });
        let front = hits.iter().map(|(along, ..)| *along).reduce(f64::min)?;
        // A surface that is seen at a flat angle is deep within the cone.
        let in_front = hits.into_iter().filter(|(along, ..)| *along <= front + 8.0 * ray.width(angle, front));
        in_front.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(.., point)| point)
    }

    /// Gives the height of the ground for a point of a lane, which may be on a bridge.
    pub fn ground(&self, lane: DVec3) -> Option<f64> {
        let around = |radius: f64| {
            let (place, mut heights) = (lane.truncate(), Vec::new());
            let is_near = |point: DVec2| point.distance_squared(place) <= radius * radius;
            let may_hold = |bounds: Bounds| is_near(place.clamp(bounds.min.truncate(), bounds.max.truncate()));
            self.search(self.root(), &may_hold, &mut |point| {
                heights.extend(is_near(point.truncate()).then_some(point.z))
            });
            heights.sort_unstable_by(f64::total_cmp);
            Some(surfaces(&heights)).filter(|surfaces| !surfaces.is_empty())
        };
        let (surfaces, gap) = (GROUND_RADII.into_iter().find_map(around)?, |z: &f64| (z - lane.z).abs());
        let own = surfaces.iter().copied().filter(|z| gap(z) <= OWN_SURFACE).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        own.or(Some(surfaces[0]))
    }
}
