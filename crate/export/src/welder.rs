use glam::{DVec3, dvec3};
use rustc_hash::FxHashMap;

/// A junction's outline is on a grid of 1 mm, so its corners miss those of its roads by a little less than this.
const REACH: f64 = 0.001;
const CELL: f64 = 2.0 * REACH;

/// Merges points that almost coincide.
#[derive(Default)]
pub struct Welder {
    cells: FxHashMap<[i64; 3], DVec3>,
}

impl Welder {
    /// Gives the first point that was given within reach, or in the same cell.
    pub fn weld(&mut self, point: DVec3) -> DVec3 {
        let cell = |point: DVec3| (point / CELL).floor().to_array().map(|index| index as i64);
        let aside = |corner: u8, axis: u8| if corner >> axis & 1 == 0 { -REACH } else { REACH };
        let around = (0..8).map(|corner| cell(point + dvec3(aside(corner, 0), aside(corner, 1), aside(corner, 2))));
        let known = around.filter_map(|cell| self.cells.get(&cell)).filter(|known| known.distance(point) <= REACH);
        let nearest = known.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).copied();
        nearest.unwrap_or_else(|| *self.cells.entry(cell(point)).or_insert(point))
    }
}
