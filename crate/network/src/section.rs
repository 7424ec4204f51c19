use glam::DVec3;
use roadlens_geometry::{Row, Station, Tolerance};
use serde::{Deserialize, Serialize};

use crate::{End, LaneId, Measure, ParametricLanes, PolylineLane, SampledSurface, SectionId};

#[derive(Debug, Serialize, Deserialize)]
pub enum Shape {
    ParametricLanes(ParametricLanes),
    PolylineLane(PolylineLane),
}

/// Lanes side by side. Neighbours share a boundary, and all are sampled together so that no crack opens.
#[derive(Debug, Serialize, Deserialize)]
pub struct Section {
    /// The lanes are from right to left.
    pub lanes: Vec<LaneId>,
    pub(crate) shape: Shape,
    /// These are the section ends that each [`End`] is meant to meet.
    pub abutting: [Vec<(SectionId, End)>; 2],
    /// This says whether another section lies along each side.
    pub has_neighbour: [bool; 2],
}

impl Section {
    pub fn new(lanes: Vec<LaneId>, shape: Shape) -> Self {
        Self { lanes, shape, abutting: Default::default(), has_neighbour: [false; 2] }
    }

    pub fn range(&self) -> [f64; 2] {
        match &self.shape {
            Shape::ParametricLanes(parametric) => parametric.range(),
            Shape::PolylineLane(polyline_lane) => polyline_lane.range(),
        }
    }

    /// Tells whether its rows depend on the tolerance.
    pub fn is_sampled(&self) -> bool {
        matches!(self.shape, Shape::ParametricLanes(_))
    }

    /// Estimates the rows of the [`Self::surface`], for far less work.
    pub fn rough_row_count(&self, tolerance: Tolerance) -> f64 {
        match &self.shape {
            Shape::ParametricLanes(parametric) => parametric.rough_row_count(2.0 * tolerance.heading),
            Shape::PolylineLane(polyline_lane) => polyline_lane.outline().count() as f64,
        }
    }

    pub fn surface(&self, tolerance: Tolerance) -> SampledSurface {
        match &self.shape {
            Shape::ParametricLanes(parametric) => parametric.surface(tolerance),
            Shape::PolylineLane(polyline_lane) => polyline_lane.surface(),
        }
    }

    /// Gives the surface over the file's own points, where it gives such. Its rows need not run straight across.
    pub fn vertex_surface(&self) -> Option<SampledSurface> {
        match &self.shape {
            Shape::ParametricLanes(_) => None,
            Shape::PolylineLane(polyline_lane) => Some(polyline_lane.vertex_surface()),
        }
    }

    /// Gives the first or last row of the [`Self::surface`], alone.
    pub fn end_surface(&self, end: End, tolerance: Tolerance) -> SampledSurface {
        let s = self.range()[end as usize];
        match &self.shape {
            Shape::ParametricLanes(parametric) => parametric.row_surface(s, tolerance),
            Shape::PolylineLane(_) => {
                SampledSurface { columns: 1, rows: vec![Row { s, points: self.edges(0, s).into() }] }
            }
        }
    }

    /// Gives the records inside it that bear on one lane, or on any, each with its kind. Polylines have none.
    pub fn record_starts(&self, slot: Option<usize>) -> Vec<(f64, &'static str)> {
        match &self.shape {
            Shape::ParametricLanes(parametric) => parametric.named_starts(slot),
            Shape::PolylineLane(_) => Vec::new(),
        }
    }

    fn station(&self, s: f64) -> Station {
        Station::within(s, self.range())
    }

    pub(crate) fn edges(&self, slot: usize, s: f64) -> [DVec3; 2] {
        self.points(slot, s, [0.0, 1.0])
    }

    /// Gives the points at two fractions of the way from a lane's right edge to its left.
    pub(crate) fn points(&self, slot: usize, s: f64, across: [f64; 2]) -> [DVec3; 2] {
        match &self.shape {
            Shape::ParametricLanes(parametric) => parametric.points(slot, self.station(s), across),
            Shape::PolylineLane(polyline_lane) => {
                let [right, _, left] = polyline_lane.cross_line(s);
                across.map(|fraction| right.lerp(left, fraction))
            }
        }
    }

    pub(crate) fn has_relief(&self) -> bool {
        matches!(&self.shape, Shape::ParametricLanes(parametric) if parametric.reference_line.has_relief())
    }

    pub(crate) fn centre(&self, slot: usize, s: f64) -> DVec3 {
        match &self.shape {
            Shape::ParametricLanes(parametric) => parametric.points(slot, self.station(s), [0.5])[0],
            Shape::PolylineLane(polyline_lane) => polyline_lane.cross_line(s)[1],
        }
    }

    pub(crate) fn measure(&self, slot: usize, s: f64, across: f64) -> Measure {
        match &self.shape {
            Shape::ParametricLanes(parametric) => parametric.measure(slot, self.station(s), across),
            Shape::PolylineLane(polyline_lane) => polyline_lane.measure(s, across),
        }
    }

    pub(crate) fn coordinates(&self, slot: usize, s: f64, across: f64) -> [f64; 2] {
        match &self.shape {
            Shape::ParametricLanes(parametric) => [s, parametric.t(slot, self.station(s), across)],
            Shape::PolylineLane(polyline_lane) => {
                let measure = polyline_lane.measure(s, across);
                [measure.s, measure.t]
            }
        }
    }

    /// Gives one lane's right and left edge, in order of s.
    pub(crate) fn edge_rows(&self, slot: usize, tolerance: Tolerance) -> Vec<Row> {
        match &self.shape {
            Shape::ParametricLanes(parametric) => {
                parametric.sample(|station| parametric.points(slot, station, [0.0, 1.0]).to_vec(), tolerance)
            }
            Shape::PolylineLane(polyline_lane) => polyline_lane.surface().rows,
        }
    }

    pub(crate) fn outline(&self, slot: usize, tolerance: Tolerance) -> Vec<[DVec3; 3]> {
        match &self.shape {
            Shape::ParametricLanes(parametric) => {
                let rows =
                    parametric.sample(|station| parametric.points(slot, station, [0.0, 0.5, 1.0]).to_vec(), tolerance);
                rows.iter().map(|row| [0, 1, 2].map(|line| row.points[line])).collect()
            }
            Shape::PolylineLane(polyline_lane) => polyline_lane.outline().collect(),
        }
    }
}
