use std::cell::Cell;

use roadlens_geometry::polyline;
use roadlens_network::{Model, Part};

/// The smallest map, and any one repeat, may have this many mesh points. A few bytes can ask for billions.
const BASE_POINTS: f64 = 10e6;
/// A map may have this many more for each byte of its roads. Most real ones have under 1, and the densest that we know
/// 7.
const POINTS_PER_BYTE: f64 = 8.0;
/// Parts are kept in memory, so there is a maximum for a map of any size.
const MAX_POINTS: f64 = 500e6;
/// A prop costs little, because all props with one model share its points.
const POINTS_PER_PROP: f64 = 20.0;

/// The points that are left for one class of a map's parts.
pub struct Budget(Cell<f64>);

impl Budget {
    pub fn full(road_bytes: f64) -> Self {
        Self((BASE_POINTS + POINTS_PER_BYTE * road_bytes).min(MAX_POINTS).into())
    }

    /// Returns `None` once the budget is used up, so that parts are not made only to be refused.
    pub fn if_any_left(&self) -> Option<()> {
        self.spend(0.0)
    }

    pub fn has_room_for_props(&self, count: f64) -> bool {
        count * POINTS_PER_PROP <= self.0.get().min(BASE_POINTS)
    }

    /// Spends points. Returns `None` once the budget is used up.
    pub fn spend(&self, points: f64) -> Option<()> {
        self.0.set(self.0.get() - points);
        (self.0.get() >= 0.0).then_some(())
    }

    pub fn pay_for(&self, parts: Vec<Part>) -> Option<Vec<Part>> {
        let points = |part: &Part| match part {
            Part::Prop(prop) => match &prop.model {
                Model::Text(text) | Model::Lettering(text) => POINTS_PER_PROP * text.len() as f64,
                _ => POINTS_PER_PROP,
            },
            Part::Prism { nodes, .. } | Part::Tube { nodes, .. } => 10.0 * nodes.len() as f64,
            Part::Run { nodes, .. } => 10.0 * nodes.len() as f64 + 2.0 * polyline::length(&part.feet()),
            Part::Line { points, .. } | Part::Area { ring: points, .. } => {
                2.0 * (points.len() as f64 + polyline::length(points))
            }
        };
        self.spend(parts.iter().map(points).sum()).map(|()| parts)
    }
}
