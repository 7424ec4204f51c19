use glam::{DVec2, DVec3};
use roadlens_network::LaneId;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::cells::Cell;

/// Lanes further apart in height than this pass over one another; closer ones disagree about one surface.
pub const SEPARATION: f64 = 0.5;
/// How far outside a cell a point may be and still take its height. Filled slivers are narrower.
const REACH: f64 = 0.05;
/// A cell this near a point counts as covering it.
const TOUCHING: f64 = 1e-4;
const SPOT_SPACING: [f64; 2] = [0.4, 1.5];
const MAX_SPOTS_PER_CELL: f64 = 200.0;

/// Finds the cells of a junction by position.
pub struct CellIndex(RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>);

impl CellIndex {
    pub fn new(cells: &[Cell]) -> Self {
        let entry = |(index, cell): (usize, &Cell)| {
            let [min, max] = cell.bounds().map(DVec3::truncate);
            GeomWithData::new(Rectangle::from_corners(min.into(), max.into()), index)
        };
        Self(RTree::bulk_load(cells.iter().enumerate().map(entry).collect()))
    }

    fn near(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = usize> {
        let area = AABB::from_corners((min - REACH).into(), (max + REACH).into());
        self.0.locate_in_envelope_intersecting(area).map(|entry| entry.data)
    }

    /// Puts each cell on the first level where it neither passes over nor under an earlier one.
    pub fn assign_levels(&self, cells: &mut [Cell]) {
        for index in 0..cells.len() {
            let (cell, [min, max]) = (&cells[index], cells[index].bounds());
            let passes = |other: &&Cell| {
                let [other_min, other_max] = other.bounds();
                (max.z - other_min.z).max(other_max.z - min.z) > SEPARATION
                    && (cell.triangles().iter())
                        .any(|a| other.triangles().iter().any(|b| a.height_gap(b, REACH) > SEPARATION))
            };
            let earlier = self.near(min.truncate(), max.truncate()).filter(|other| *other < index);
            let taken: Vec<_> = earlier.map(|other| &cells[other]).filter(passes).map(|other| other.level).collect();
            cells[index].level = (0..taken.len()).find(|level| !taken.contains(level)).unwrap_or(taken.len());
        }
    }

    /// The height of the surface that the chosen cells make.
    ///
    /// Each lane's say fades toward its edges, so that lanes that disagree blend without steps.
    pub fn height(&self, cells: &[Cell], point: DVec2, is_chosen: impl Fn(&Cell) -> bool) -> Option<f64> {
        let mut lanes: Vec<(LaneId, f64, f64)> = Vec::new();
        let mut nearest = None;
        for cell in self.near(point, point).map(|index| &cells[index]).filter(|cell| is_chosen(cell)) {
            let (found, across) = cell.nearest(point);
            let distance = found.truncate().distance(point);
            if distance <= TOUCHING && lanes.iter().all(|(lane, ..)| *lane != cell.lane) {
                lanes.push((cell.lane, found.z, across.min(1.0 - across).max(1e-3)));
            }
            if nearest.is_none_or(|(least, _)| distance < least) {
                nearest = Some((distance, found.z));
            }
        }
        let (sum, weights) =
            lanes.iter().fold((0.0, 0.0), |(sum, weights), (_, z, weight)| (sum + z * weight, weights + weight));
        if weights > 0.0 { Some(sum / weights) } else { nearest.map(|(_, z)| z) }
    }
}

/// Places on the cells where the surface's height is worth checking.
pub fn spots(cells: &[&Cell]) -> Vec<DVec2> {
    let mut spots = Vec::new();
    let mut latest = DVec2::INFINITY;
    for cell in cells {
        let [behind, ahead] = cell.corners.map(|row| row.map(DVec3::truncate));
        let length = behind[0].distance(ahead[0]).max(behind[1].distance(ahead[1]));
        let steps = (length / SPOT_SPACING[1]).ceil().min(MAX_SPOTS_PER_CELL);
        for step in 0..steps as usize {
            let [right, left] = [0, 1].map(|edge| behind[edge].lerp(ahead[edge], step as f64 / steps));
            if right.midpoint(left).distance(latest) >= SPOT_SPACING[0] {
                latest = right.midpoint(left);
                spots.extend([latest, right, left]);
            }
        }
    }
    spots
}
