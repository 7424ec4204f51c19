//! Finds the map object or marking that a ray meets.

use glam::DVec3;
use roadlens_geometry::{SharedSort, Station, Triangle, polyline};
use roadlens_network::{Fill, Hit, Look, MapObject, MarkingId, Network, ObjectId, Paint, Part, Partition};
use roadlens_scene::{Bounds, Layer, Material, Ray};
use serde::{Deserialize, Serialize};

use crate::{Chunk, Owner, feature::object_layer, lod::LodFilter, models, objects, parts};

/// A ray must pass within this many metres of a line.
const LINE_REACH: f64 = 0.1;
/// From afar a pole or a head is a pixel or two, so it can be hit within these angles too.
const POLE_ANGLE: f64 = 0.002;
const HEAD_ANGLE: f64 = 0.005;

/// The place where a ray meets a map object.
#[derive(Clone, Copy, Debug)]
pub struct ObjectHit {
    pub object: ObjectId,
    pub distance: f64,
    pub layer: Layer,
}

/// Each map object with the box around its sphere. Testing each of a part takes less time than building a tree.
#[derive(Serialize, Deserialize)]
pub struct ObjectIndex(Partition<ObjectId>);

/// Returns whether a ray passes near the sphere around a box.
fn ray_nears(ray: Ray, bounds: Bounds) -> bool {
    ray_nears_sphere(ray, bounds.centre(), bounds.min.distance(bounds.max) / 2.0)
}

fn ray_nears_sphere(ray: Ray, centre: DVec3, radius: f64) -> bool {
    let offset = centre - ray.origin;
    let reach = radius + 2.0 + ray.width(HEAD_ANGLE, offset.length());
    offset.reject_from_normalized(ray.direction).length_squared() <= reach * reach
}

/// Returns the distance along a ray at which it passes a line, if within a reach that depends on that distance.
fn ray_to_line(ray: Ray, line: &[DVec3], reach: impl Fn(f64) -> f64) -> Option<f64> {
    line.windows(2).find_map(|segment| {
        let [from, to] = [segment[0], segment[1]].map(|end| (end - ray.origin).reject_from_normalized(ray.direction));
        let foot = if from == to { from } else { polyline::foot([from, to], DVec3::ZERO) };
        let point = segment[0].lerp(segment[1], (from.distance(foot) / from.distance(to)).min(1.0));
        Some((point - ray.origin).dot(ray.direction))
            .filter(|distance| *distance >= 0.0 && foot.length() <= reach(*distance))
    })
}

fn nearest(distances: impl Iterator<Item = f64>) -> Option<f64> {
    distances.min_by(f64::total_cmp)
}

fn ray_to_chunk(ray: Ray, chunk: Chunk) -> Option<f64> {
    let solids =
        Chunk { stripes: Vec::new(), ..chunk }.into_flush_patches().filter(|patch| patch.material != Material::Veil);
    nearest(solids.filter_map(|patch| {
        let triangles =
            patch.triangles.iter().map(|corners| Triangle(corners.map(|corner| patch.points[corner as usize])));
        nearest(triangles.filter_map(|triangle| triangle.hit(ray.origin, ray.direction)))
    }))
}

/// Returns the distance to a part, and whether the part is paint.
fn part_hit(ray: Ray, part: &Part, is_head: bool) -> Option<(f64, bool)> {
    let mesh = |part: &Part| {
        let mut chunk = Chunk::default();
        parts::add(Owner::Scenery, part, &mut chunk);
        ray_to_chunk(ray, chunk)
    };
    Some(match part {
        Part::Line { points, stroke } => (ray_to_line(ray, points, |_| LINE_REACH.max(stroke.width / 2.0))?, true),
        Part::Area { ring, .. } => (mesh(&Part::Area { ring: ring.clone(), fill: Fill::Solid(Paint::White) })?, true),
        Part::Prop(prop) if models::is_paint(&prop.model) => {
            let ring = prop.corners()[..4].to_vec();
            part_hit(ray, &Part::Area { ring, fill: Fill::Bare }, false)?
        }
        Part::Prop(prop) => {
            let (axis, angle) = ([prop.position, prop.place(DVec3::Z)], if is_head { HEAD_ANGLE } else { POLE_ANGLE });
            let is_hollow = prop.size.y > 3.0;
            (
                mesh(part).or_else(|| {
                    ray_to_line(ray, &axis, |distance| ray.width(angle, distance)).filter(|_| !is_hollow)
                })?,
                false,
            )
        }
        Part::Run { nodes, .. } => {
            let top: Vec<_> = nodes.iter().map(|node| node.top()).collect();
            (mesh(part).or_else(|| ray_to_line(ray, &top, |_| LINE_REACH))?, false)
        }
        Part::Prism { .. } | Part::Tube { .. } => (mesh(part)?, false),
    })
}

fn hits(ray: Ray, id: ObjectId, object: &MapObject) -> Vec<(f64, bool)> {
    let near_line = |reach: f64| nearest(object.lines.iter().filter_map(|line| ray_to_line(ray, line, |_| reach)));
    let mesh = || ray_to_chunk(ray, objects::chunk(id, object, LodFilter::NONE));
    let hit = match &object.look {
        Look::Unseen => None,
        Look::Paint(strokes) => near_line(strokes.iter().map(|stroke| stroke.width / 2.0).fold(LINE_REACH, f64::max)),
        Look::Barrier(_) => mesh().or_else(|| near_line(2.0 * LINE_REACH)),
        Look::Surface(_) => mesh(),
        Look::Object(parts) | Look::Signal(parts) => {
            let near = parts
                .iter()
                .enumerate()
                .filter(|(_, part)| Bounds::around(part.hull()).is_some_and(|bounds| ray_nears(ray, bounds)));
            let is_signal = matches!(object.look, Look::Signal(_));
            return near.filter_map(|(index, part)| part_hit(ray, part, is_signal && index == 0)).collect();
        }
    };
    hit.map(|distance| (distance, matches!(object.look, Look::Paint(_)))).into_iter().collect()
}

impl ObjectIndex {
    pub fn new(network: &Network) -> Self {
        let boxed = |id: ObjectId| {
            let bounds = Bounds::around(network[id].hull())?;
            let radius = bounds.min.distance(bounds.max) / 2.0;
            Some(([bounds.centre() - radius, bounds.centre() + radius], id))
        };
        Self(Partition::new(network.object_ids().filter_map(boxed).collect()))
    }

    pub fn cast(&self, network: &Network, ray: Ray) -> Vec<ObjectHit> {
        let Partition { bounds, parts } = &self.0;
        let met =
            (0..bounds.len()).filter(|part| ray_nears(ray, Bounds { min: bounds[*part][0], max: bounds[*part][1] }));
        let is_near = |[min, max]: [DVec3; 2]| ray_nears_sphere(ray, min.midpoint(max), (max.x - min.x) / 2.0);
        let near = met.flat_map(|part| &parts[part]).filter(|(corners, _)| is_near(*corners));
        let mut near: Vec<_> = near.map(|(_, id)| *id).collect();
        near.order();
        let hits = near.into_iter().flat_map(|object| {
            hits(ray, object, &network[object]).into_iter().map(move |(distance, is_paint)| ObjectHit {
                object,
                distance,
                layer: object_layer(&network[object].look, is_paint),
            })
        });
        hits.collect()
    }
}

/// Returns the markings whose paint lies where a lane was hit.
pub fn markings_at(network: &Network, Hit { lane, s, across, .. }: Hit) -> impl Iterator<Item = MarkingId> {
    let (road, [_, t]) = (network[lane].road, network.coordinates(lane, s, across));
    network.markings_on(road).filter(move |id| {
        let marking = &network[*id];
        let is_beside = (marking.range[0]..=marking.range[1]).contains(&s);
        let is_painted =
            || marking.dashes.is_none_or(|dashes| (s - dashes.origin).rem_euclid(dashes.period) <= dashes.length);
        is_beside && is_painted() && {
            let sway = marking.sway.as_ref().map_or(0.0, |sway| sway.value(Station::At(s)));
            let middle = network.coordinates(marking.lane, s, marking.edge.across())[1] + marking.offset + sway;
            (t - middle).abs() <= marking.width / 2.0
        }
    })
}
