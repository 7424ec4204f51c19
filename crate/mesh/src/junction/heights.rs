use std::collections::HashSet;

use glam::{DVec2, DVec3};
use roadlens_network::LaneId;
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::cells::{Cell, TOUCHING};

/// Lanes further apart in height than this pass over one another; closer ones disagree about one surface.
pub const SEPARATION: f64 = 0.5;
/// A point this far outside a cell still takes its height. Filled slivers are narrower.
const REACH: f64 = 0.05;
const SPOT_SPACING: [f64; 2] = [0.6, 1.5];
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

    fn near(&self, [min, max]: [DVec2; 2], reach: f64) -> impl Iterator<Item = usize> {
        let area = AABB::from_corners((min - reach).into(), (max + reach).into());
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
            let earlier = self.near([min.truncate(), max.truncate()], REACH).filter(|other| *other < index);
            let taken: Vec<_> = earlier.map(|other| &cells[other]).filter(passes).map(|other| other.level).collect();
            cells[index].level = (0..taken.len()).find(|level| !taken.contains(level)).unwrap_or(taken.len());
        }
    }

    /// Returns the height of the surface that the chosen cells make.
    ///
    /// Each lane's weight fades toward its edges, so that lanes that disagree blend without steps.
    pub fn height(&self, cells: &[Cell], point: DVec2, is_chosen: impl Fn(&Cell) -> bool) -> Option<f64> {
        let near = |reach| self.near([point; 2], reach).map(|index| &cells[index]).filter(|cell| is_chosen(cell));
        let mut lanes: Vec<LaneId> = Vec::new();
        let (mut sum, mut weights) = (0.0, 0.0);
        for cell in near(TOUCHING) {
            if let Some((height, across)) = cell.surface(point).filter(|_| !lanes.contains(&cell.lane)) {
                let weight = across.min(1.0 - across).max(1e-3);
                (sum, weights) = (sum + height * weight, weights + weight);
                lanes.push(cell.lane);
            }
        }
        if weights > 0.0 {
            return Some(sum / weights);
        }
        let beside = near(REACH).flat_map(Cell::triangles).map(|triangle| triangle.nearest(point));
        beside
            .min_by(|a, b| a.truncate().distance(point).total_cmp(&b.truncate().distance(point)))
            .map(|nearest| nearest.z)
    }
}

/// Returns places on the cells where the surface's height is worth checking: on each lane's centre and edges, and no
/// more of them where lanes overlap.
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
    let mut taken = HashSet::new();
    spots.retain(|spot| taken.insert((*spot / SPOT_SPACING[0]).to_array().map(|square| square.floor() as i64)));
    spots
}
