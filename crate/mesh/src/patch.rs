use glam::{DVec2, DVec3};
use roadlens_network::{Item, JunctionId, Lane, LaneId, MarkingId, ObjectId, SampledSurface};
use roadlens_scene::{Layer, Material, Pass};

use crate::{materials, rows::is_joined};

/// A lower part casts no shadow.
pub const LOWEST_CASTER: f64 = 0.5;
/// A triangle with less area, in m², covers nothing.
const NO_AREA: f64 = 1e-12;

/// The item of the network that a patch represents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Lane(LaneId),
    Junction(JunctionId),
    Kerb(LaneId),
    Marking(MarkingId),
    Zebra(LaneId),
    Object(ObjectId),
    Terrain,
    /// The patch is drawn with an item, to make the picture solid or to explain it, but is not part of the map.
    Extra(Item, Layer),
    /// The patch belongs to no item.
    Scenery,
}

/// Triangles of one material, anticlockwise seen from outside. Shading is smooth across shared points.
#[derive(Clone, Debug)]
pub struct MeshPatch {
    pub owner: Owner,
    pub material: Material,
    pub points: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// This holds each point's [`roadlens_scene::SurfaceVertex::chart`]. Without them, the pattern is laid out in plan.
    pub(crate) charts: Vec<DVec3>,
    pub(crate) pass: Pass,
}

impl MeshPatch {
    pub(crate) fn new(owner: Owner, material: Material) -> Self {
        Self { owner, material, points: Vec::new(), triangles: Vec::new(), charts: Vec::new(), pass: Pass::Solid }
    }

    pub(crate) fn in_pass(self, pass: Pass) -> Self {
        Self { pass, ..self }
    }

    pub fn is_paint(&self) -> bool {
        self.pass == Pass::Decal && self.material != Material::Veil
    }

    /// A point that no triangle uses has no normal.
    pub fn normals(&self) -> Vec<Option<DVec3>> {
        let mut normals = vec![None; self.points.len()];
        for corners in &self.triangles {
            let area = self.area_vector(*corners);
            for corner in corners {
                let normal: &mut DVec3 = normals[*corner as usize].get_or_insert_default();
                // A fold turns its triangles over, which must not cancel their neighbours.
                *normal += if normal.dot(area) < 0.0 { -area } else { area };
            }
        }
        normals.iter_mut().flatten().for_each(|normal| *normal = normal.normalize_or(DVec3::Z));
        normals
    }

    /// Returns a point's position in metres along and across its lane, if the patch is a lane's.
    pub fn lane_chart(&self, point: usize) -> Option<DVec2> {
        self.charts.get(point).filter(|_| matches!(self.owner, Owner::Lane(_))).map(|chart| chart.truncate())
    }

    /// Makes the patch cast a shadow that falls at a height.
    pub(crate) fn standing_on(mut self, ground: f64) -> Self {
        self.charts = self.points.iter().map(|point| DVec3::Z * (point.z - ground)).collect();
        self.in_pass(Pass::Caster)
    }

    /// Meshes the lane in one slot of a surface. The pattern follows the length of its centre, so no curve stretches
    /// it.
    pub(crate) fn lane(id: LaneId, lane: &Lane, surface: &SampledSurface, slot: usize) -> Self {
        let mut patch = Self::new(Owner::Lane(id), materials::of_lane(lane));
        let (mut along, mut before) = (0.0, None);
        for row in 0..surface.rows.len() {
            let (points, [right, left]) = (surface.lane(row, slot), surface.edges(row, slot));
            let middle = right.midpoint(left);
            along += before.replace(middle).map_or(0.0, |before| before.distance(middle));
            let s = surface.rows[row].s - lane.range[0];
            patch.charts.extend(points.iter().map(|point| DVec3::new(along, point.distance(right), s)));
            patch.add_row(points, row > 0 && is_joined(surface, row));
        }
        patch
    }

    /// Adds a flat, convex face whose corners are in order.
    pub(crate) fn add_face(&mut self, corners: &[DVec3]) {
        let first = self.points.len() as u32;
        self.points.extend(corners);
        for corner in 2..corners.len() as u32 {
            self.add_triangle([first, first + corner - 1, first + corner]);
        }
    }

    /// Adds points that run from right to left, joining them to as many before them if asked to.
    pub(crate) fn add_row(&mut self, row: &[DVec3], is_joined: bool) {
        let (first, count) = (self.points.len() as u32, row.len() as u32);
        self.points.extend(row);
        for ahead in (first..first + count - 1).filter(|_| is_joined) {
            let behind = ahead - count;
            self.add_triangle([behind, ahead, ahead + 1]);
            self.add_triangle([behind, ahead + 1, behind + 1]);
        }
    }

    fn add_triangle(&mut self, corners: [u32; 3]) {
        if self.area_vector(corners).length() > NO_AREA {
            self.triangles.push(corners);
        }
    }

    fn area_vector(&self, corners: [u32; 3]) -> DVec3 {
        let [a, b, c] = corners.map(|corner| self.points[corner as usize]);
        (b - a).cross(c - a) / 2.0
    }
}
