//! A parametric section's surface as rows of points, to a tolerance.

use glam::DVec3;
use roadlens_geometry::{Row, Station, Tolerance, sample};

use crate::{ParametricLanes, SampledSurface, Side};

/// Rows this close, either side of a record's start, are one row.
const SAME_POINT: f64 = 1e-4;
/// Whole turns can hide between the sampler's probes, so it is given no more than this at once.
const MAX_TURN: f64 = 1.0;
const MAX_TURN_PIECES: f64 = 2000.0;
/// This is the fraction of the tolerance that sampling along the lanes leaves for their curvature across.
const ACROSS_FRACTION: f64 = 0.2;
const MAX_COLUMNS: usize = 32;

impl ParametricLanes {
    /// Counts a row for each record, and one for each `turn` of the arcs and spirals.
    pub(crate) fn rough_row_count(&self, turn: f64) -> f64 {
        let curves = self.reference_line.plan.spans_within(self.range());
        let turns = curves.map(|([from, to], curve, _)| curve.winding_rate().unwrap_or(0.0) * (to - from));
        self.breaks.len() as f64 + turns.sum::<f64>() / turn
    }

    pub(crate) fn surface(&self, tolerance: Tolerance) -> SampledSurface {
        let columns = self.columns(tolerance);
        SampledSurface { columns, rows: self.sample(|station| self.cross_section(station, columns), tolerance) }
    }

    /// Gives the row of the [`Self::surface`] at one s, alone.
    pub(crate) fn row_surface(&self, s: f64, tolerance: Tolerance) -> SampledSurface {
        let columns = self.columns(tolerance);
        SampledSurface {
            columns,
            rows: vec![Row { s, points: self.cross_section(Station::within(s, self.range()), columns) }],
        }
    }

    fn columns(&self, tolerance: Tolerance) -> usize {
        const PROBES: usize = 4;
        let is_too_coarse = |s: f64, columns: usize| {
            let points = self.cross_section(Station::within(s, self.range()), columns * PROBES);
            let mut cells =
                points.chunks(columns * PROBES + 1).flat_map(|lane| lane.windows(PROBES + 1).step_by(PROBES));
            cells.any(|cell| {
                let chord = |probe| cell[0].lerp(cell[PROBES], probe as f64 / PROBES as f64);
                (1..PROBES).any(|probe| cell[probe].distance(chord(probe)) > ACROSS_FRACTION * tolerance.distance)
            })
        };
        let mut columns = 1;
        for pair in self.breaks.windows(2).filter(|_| self.reference_line.has_relief()) {
            // A floor's bumps can lie anywhere.
            let parts = if self.reference_line.floor.get().is_some() { 16 } else { 2 };
            for s in (0..=parts).map(|part| pair[0] + (pair[1] - pair[0]) * f64::from(part) / f64::from(parts)) {
                while columns < MAX_COLUMNS && is_too_coarse(s, columns) {
                    columns *= 2;
                }
            }
        }
        columns
    }

    /// Gives `columns + 1` points on every lane, from right to left.
    fn cross_section(&self, station: Station, columns: usize) -> Vec<DVec3> {
        let frame = &self.reference_line.frame(station);
        let mut points = Vec::with_capacity((self.bands[0].len() + self.bands[1].len()) * (columns + 1));
        for side in Side::BOTH {
            for placed in self.stack(frame, side) {
                let across = (0..=columns).map(|column| placed.outward(column as f64 / columns as f64));
                points.extend(across.map(|across| frame.world(placed.point(frame, across))));
            }
            if side == Side::Right {
                points.reverse();
            }
        }
        points
    }

    /// Samples lines on this parametric section. Where they jump, two rows share an s.
    pub(crate) fn sample(&self, lines: impl Fn(Station) -> Vec<DVec3>, tolerance: Tolerance) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        for pair in self.breaks.windows(2) {
            let (start, end) = (pair[0], pair[1]);
            let bend = [Station::At(start), Station::Before(end)]
                .map(|station| self.reference_line.pose(station).curvature.abs());
            // Hills can hide between the probes, as turns can.
            let hills = self.reference_line.ground.as_ref().map_or(0.0, |ground| 0.5 / ground.spacing());
            let hills = hills.max(self.reference_line.floor.get().map_or(0.0, |floor| floor.spacing().recip()));
            let pieces = ((bend[0].max(bend[1]) / MAX_TURN).max(hills) * (end - start))
                .ceil()
                .clamp(1.0, MAX_TURN_PIECES) as usize;
            let s = |piece| if piece == pieces { end } else { start + (end - start) * piece as f64 / pieces as f64 };
            for piece in 0..pieces {
                let more = sample(&lines, [s(piece), s(piece + 1)], tolerance);
                let continues = rows.last().is_some_and(|last| {
                    last.points.iter().zip(&more[0].points).all(|(a, b)| a.abs_diff_eq(*b, SAME_POINT))
                });
                rows.extend(more.into_iter().skip(continues.into()));
            }
        }
        rows
    }
}
