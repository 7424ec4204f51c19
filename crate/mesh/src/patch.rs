use glam::DVec3;
use roadlens_network::{FixtureId, JunctionId, LaneId, LaneKind, Sheet};
use roadlens_scene::Material;

use crate::seams::MAX_GAP;

/// A triangle with less area, in m², covers nothing.
const NO_AREA: f64 = 1e-12;

/// What in the network a patch stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Lane(LaneId),
    Junction(JunctionId),
    Kerb(LaneId),
    /// An index into the markings.
    Marking(usize),
    Zebra(LaneId),
    Fixture(FixtureId),
    Terrain,
    /// Drawn to make the picture solid, and no part of the map.
    Scenery,
}

/// Triangles of one material, anticlockwise seen from outside. Shading is smooth across shared points.
#[derive(Clone, Debug)]
pub struct Patch {
    pub owner: Owner,
    pub material: Material,
    pub points: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Patch {
    pub(crate) fn new(owner: Owner, material: Material) -> Self {
        Self { owner, material, points: Vec::new(), triangles: Vec::new() }
    }

    /// The lane in one slot of a sheet.
    pub(crate) fn lane(lane: LaneId, kind: LaneKind, sheet: &Sheet, slot: usize) -> Self {
        let mut patch = Self::new(Owner::Lane(lane), material(kind));
        for row in 0..sheet.rows.len() {
            patch.add_row(sheet.lane(row, slot), row > 0 && is_joined(sheet, row));
        }
        patch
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

    pub(crate) fn add_triangle(&mut self, corners: [u32; 3]) {
        if self.area_vector(corners).length() > NO_AREA {
            self.triangles.push(corners);
        }
    }

    pub(crate) fn area_vector(&self, corners: [u32; 3]) -> DVec3 {
        let [a, b, c] = corners.map(|corner| self.points[corner as usize]);
        (b - a).cross(c - a) / 2.0
    }
}

/// Whether surface lies between a row and the one before. A road that jumps is left torn, as the file has it.
pub(crate) fn is_joined(sheet: &Sheet, row: usize) -> bool {
    let (behind, ahead) = (&sheet.rows[row - 1], &sheet.rows[row]);
    behind.s < ahead.s || behind.points.iter().zip(&ahead.points).any(|(a, b)| a.distance(*b) <= MAX_GAP)
}

pub(crate) fn material(kind: LaneKind) -> Material {
    match kind {
        LaneKind::Driving | LaneKind::Crosswalk => Material::Asphalt,
        LaneKind::Transit => Material::Transit,
        LaneKind::Biking => Material::Biking,
        LaneKind::Parking => Material::Parking,
        LaneKind::Restricted => Material::Restricted,
        LaneKind::Shoulder => Material::Shoulder,
        LaneKind::Sidewalk => Material::Paving,
        LaneKind::Kerb => Material::Kerbstone,
        LaneKind::Median => Material::Grass,
        LaneKind::Border => Material::Border,
        LaneKind::Other => Material::Verge,
    }
}
