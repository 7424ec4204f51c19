use glam::{DVec2, DVec3};
use roadlens_geometry::{Grid, Triangle};
use roadlens_network::{LaneId, LaneKind, Network, SampledSurface, Section};

use crate::rows::is_joined;

/// Lanes of different roads that share an edge are sampled apart, so each is widened until they overlap.
const OVERLAP: f64 = 0.003;
/// A cell this near a point covers it, whatever rounding the union did.
pub const TOUCHING: f64 = 1e-4;
const NO_AREA: f64 = 1e-10;
/// This many cells turn by well under half a circle, so a fold does not reach its own lane.
const CELLS_PER_FOLD: usize = 64;

/// The part of one lane between two rows and two columns.
#[derive(Clone, Debug)]
pub struct Cell {
    pub lane: LaneId,
    pub kind: LaneKind,
    /// These are the right and left corner, first of the row behind and then of the row ahead.
    pub corners: [[DVec3; 2]; 2],
    /// This says how far across the lane the right and the left corners are.
    pub across: [f64; 2],
    /// Lanes that pass over one another are on different levels.
    pub level: usize,
}

/// Returns a section's cells column by column, and in each column in order of s.
pub fn cells(network: &Network, section: &Section, surface: &SampledSurface) -> Vec<Cell> {
    let mut cells = Vec::new();
    let last = surface.rows.len() - 1;
    for (slot, &lane) in section.lanes.iter().enumerate() {
        for column in 0..surface.columns {
            let pair = |row: usize| {
                let [right, left] = [column, column + 1].map(|column| surface.lane(row, slot)[column]);
                // The end rows keep the very corners of the roads that they meet.
                let margin =
                    if row == 0 || row == last { DVec3::ZERO } else { (left - right).clamp_length_max(OVERLAP) };
                [right - margin, left + margin]
            };
            let across = [column, column + 1].map(|column| column as f64 / surface.columns as f64);
            let joined = (1..=last).filter(|row| is_joined(surface, *row));
            cells.extend(joined.map(|row| Cell {
                lane,
                kind: network[lane].kind,
                corners: [pair(row - 1), pair(row)],
                across,
                level: 0,
            }));
        }
    }
    cells.retain(|cell| cell.triangles().iter().any(|triangle| triangle.plan_area().abs() > NO_AREA));
    cells
}

impl Cell {
    pub fn triangles(&self) -> [Triangle; 2] {
        let [[right, left], [right_ahead, left_ahead]] = self.corners;
        [Triangle([right, right_ahead, left_ahead]), Triangle([right, left_ahead, left])]
    }

    pub fn bounds(&self) -> [DVec3; 2] {
        let [a, b] = self.triangles().map(|triangle| triangle.bounds());
        [a[0].min(b[0]), a[1].max(b[1])]
    }

    /// Returns the height at a point that the cell covers, and how far across the lane that is.
    pub fn surface(&self, point: DVec2) -> Option<(f64, f64)> {
        let [right, left] = self.across;
        let across = [DVec3::new(right, right, left), DVec3::new(right, left, left)];
        self.triangles().into_iter().zip(across).find_map(|(triangle, across)| {
            let weights = triangle.weights(point, TOUCHING)?;
            Some((triangle.height(weights), weights.dot(across)))
        })
    }

    /// On a tight bend the inner edge runs backward.
    fn is_folded(&self) -> bool {
        self.triangles().iter().any(|triangle| triangle.plan_area() < 0.0)
    }
}

/// Returns outlines that together cover the cells: one for each run of them, to keep the union cheap.
pub fn outlines(cells: &[&Cell], grid: &Grid) -> Vec<Vec<DVec2>> {
    let outline = |run: &[&Cell]| -> Vec<_> {
        let rows = || [run[0].corners[0]].into_iter().chain(run.iter().map(|cell| cell.corners[1]));
        rows().map(|row| row[0].truncate()).chain(rows().rev().map(|row| row[1].truncate())).collect()
    };
    let mut outlines = Vec::new();
    for run in cells.chunk_by(|a, b| a.corners[1] == b.corners[0] && a.is_folded() == b.is_folded()) {
        if run[0].is_folded() {
            // A folded part winds the other way, and would cancel the lanes that it lies on.
            let parts = run.chunks(CELLS_PER_FOLD).map(|part| grid.union(&[outline(part)], 0.0));
            parts.for_each(|part| outlines.extend(grid.polygons(&part).flat_map(|polygon| polygon.0)));
        } else {
            outlines.push(outline(run));
        }
    }
    outlines
}
