use glam::DVec3;
use roadlens_geometry::{Row, Station, Tolerance};

use crate::{End, LaneId, RoadId, SectionId, Sweep};

/// The share of the tolerance that sampling along the lanes leaves for their curvature across.
const ACROSS_SHARE: f64 = 0.2;
const MAX_COLUMNS: usize = 32;

/// Lanes side by side. Neighbours share a boundary, and all are sampled together so that no crack opens.
#[derive(Debug)]
pub struct Section {
    pub road: RoadId,
    /// From right to left.
    pub lanes: Vec<LaneId>,
    pub(crate) shape: Sweep,
    /// The section ends that each [`End`] is meant to meet.
    pub abutting: [Vec<(SectionId, End)>; 2],
}

/// A section's surface as rows of points, in order of s. Where the surface jumps, two rows share an s.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Cells across each lane.
    pub columns: usize,
    pub rows: Vec<Row>,
}

impl Sheet {
    /// A lane's points in one row, from right to left.
    pub fn lane(&self, row: usize, slot: usize) -> &[DVec3] {
        &self.rows[row].points[slot * (self.columns + 1)..][..=self.columns]
    }

    pub fn edges(&self, row: usize, slot: usize) -> [DVec3; 2] {
        let points = self.lane(row, slot);
        [points[0], points[self.columns]]
    }
}

impl Section {
    pub fn new(road: RoadId, lanes: Vec<LaneId>, shape: Sweep) -> Self {
        Self { road, lanes, shape, abutting: Default::default() }
    }

    pub fn range(&self) -> [f64; 2] {
        self.shape.range()
    }

    pub fn sheet(&self, tolerance: Tolerance) -> Sheet {
        let columns = self.columns(tolerance);
        Sheet { columns, rows: self.shape.sample(|station| self.shape.cross_section(station, columns), tolerance) }
    }

    /// The first or last row of the [`Self::sheet`], alone.
    pub fn end_sheet(&self, end: End, tolerance: Tolerance) -> Sheet {
        let (columns, s) = (self.columns(tolerance), self.range()[end as usize]);
        let points = self.shape.cross_section(Station::within(s, self.range()), columns);
        Sheet { columns, rows: vec![Row { s, points }] }
    }

    fn columns(&self, tolerance: Tolerance) -> usize {
        const PROBES: usize = 4;
        let is_too_coarse = |s: f64, columns: usize| {
            let points = self.shape.cross_section(Station::within(s, self.range()), columns * PROBES);
            let mut cells =
                points.chunks(columns * PROBES + 1).flat_map(|lane| lane.windows(PROBES + 1).step_by(PROBES));
            cells.any(|cell| {
                let chord = |probe| cell[0].lerp(cell[PROBES], probe as f64 / PROBES as f64);
                (1..PROBES).any(|probe| cell[probe].distance(chord(probe)) > ACROSS_SHARE * tolerance.distance)
            })
        };
        let mut columns = 1;
        for pair in self.shape.breaks().windows(2).filter(|_| self.shape.has_relief()) {
            for s in [pair[0], pair[0].midpoint(pair[1]), pair[1]] {
                while columns < MAX_COLUMNS && is_too_coarse(s, columns) {
                    columns *= 2;
                }
            }
        }
        columns
    }
}
