use glam::DVec3;
use roadlens_geometry::{Tolerance, polyline};
use roadlens_network::LaneId;

use crate::comparison::Comparison;

/// Rows lie at most this far apart, so that it shows where two lanes part.
pub const SPACING: f64 = 4.0;
/// This bounds the rows that one stray coordinate can cost.
const MAX_ROWS_PER_CHORD: f64 = 10_000.0;
/// A point that lies further past the end of an edge is measured against the lane that follows.
const MAX_OVERSHOOT: f64 = 0.1;

#[derive(Clone, Copy)]
pub struct Row {
    pub s: f64,
    /// The right edge comes first.
    pub edges: [DVec3; 2],
}

impl Row {
    pub fn centre(&self) -> DVec3 {
        self.edges[0].midpoint(self.edges[1])
    }
}

/// A lane as straight pieces, in the frame of the new map. It has at least two rows.
pub struct SampledLane {
    pub id: LaneId,
    pub rows: Vec<Row>,
}

impl SampledLane {
    pub fn new(comparison: &Comparison, side: usize, id: LaneId) -> Self {
        let tolerance = Tolerance { distance: comparison.accuracy(), heading: 0.1 };
        let mut rows: Vec<Row> = Vec::new();
        for row in comparison.networks[side].edge_rows(id, tolerance) {
            let to = Row { s: row.s, edges: [0, 1].map(|edge| comparison.placed(side, row.points[edge])) };
            let from = rows.last().copied().unwrap_or(to);
            let parts = ((to.s - from.s) / SPACING).ceil().min(MAX_ROWS_PER_CHORD);
            rows.extend((1..parts as usize).map(|part| part as f64 / parts).map(|fraction| Row {
                s: from.s + (to.s - from.s) * fraction,
                edges: [0, 1].map(|edge| from.edges[edge].lerp(to.edges[edge], fraction)),
            }));
            rows.push(to);
        }
        if rows.len() < 2 {
            rows = comparison.networks[side][id].range.map(|s| Row { s, edges: comparison.edges(side, id, s) }).into();
        }
        Self { id, rows }
    }

    pub fn edge(&self, edge: usize) -> Vec<DVec3> {
        self.rows.iter().map(|row| row.edges[edge]).collect()
    }

    pub fn chord(&self) -> DVec3 {
        self.rows[self.rows.len() - 1].centre() - self.rows[0].centre()
    }

    /// Gives the direction of the centre around a row.
    pub fn direction(&self, row: usize) -> DVec3 {
        let around = |reach: usize| {
            self.rows[(row + reach).min(self.rows.len() - 1)].centre() - self.rows[row.saturating_sub(reach)].centre()
        };
        (1..4).map(around).find(|chord| chord.length() > 0.01).unwrap_or(around(4)).normalize_or_zero()
    }

    /// Tells how far a point lies before the start or past the end, given the piece that is nearest to it.
    pub fn overshoot(&self, piece: usize, point: DVec3, line: impl Fn(&Row) -> DVec3) -> f64 {
        let [first, last] = [0, self.rows.len() - 1];
        let foot = polyline::foot([line(&self.rows[piece]), line(&self.rows[piece + 1])], point);
        let past = |row: usize, sign: f64| {
            let end = line(&self.rows[row]);
            if foot.distance(end) < 1e-5 { sign * self.direction(row).dot(point - end) } else { 0.0 }
        };
        past(first, -1.0).max(past(last, 1.0)).max(0.0)
    }

    /// Measures from a point to one edge, starting at a piece that is near. There is no answer far past an end.
    pub fn distance_to_edge(&self, edge: usize, start: usize, point: DVec3) -> Option<f64> {
        let distance = |piece: usize| {
            polyline::foot([self.rows[piece].edges[edge], self.rows[piece + 1].edges[edge]], point).distance(point)
        };
        let mut nearest = (distance(start), start);
        let ways: [&mut dyn Iterator<Item = usize>; 2] = [&mut (0..start).rev(), &mut (start + 1..self.rows.len() - 1)];
        for pieces in ways {
            let mut least = distance(start);
            for (own, piece) in pieces.map(|piece| (distance(piece), piece)) {
                // An edge may stand still for some rows, or jump where a record starts.
                if own > least + MAX_OVERSHOOT {
                    break;
                }
                least = least.min(own);
                nearest = if own < nearest.0 { (own, piece) } else { nearest };
            }
        }
        let overshoot = self.overshoot(nearest.1, point, |row| row.edges[edge]);
        (overshoot <= MAX_OVERSHOOT).then(|| (nearest.0.powi(2) - overshoot.powi(2)).max(0.0).sqrt())
    }
}
