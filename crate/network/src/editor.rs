//! The changes that each format can make to a lane in its own text.

use crate::{LaneEnd, LaneId, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineStyle {
    None,
    Solid,
    Dashed,
    Double,
    Kerb,
}

/// A refusal names its cause.
pub trait LaneEditor {
    /// In km/h, for all of the lane.
    fn set_speed_limit(&mut self, lane: LaneId, limit: Option<f64>) -> Result<(), String>;
    fn set_type(&mut self, lane: LaneId, name: &str) -> Result<(), String>;
    /// For all of an edge, with the lane changes that the style stands for.
    fn set_marking(&mut self, lane: LaneId, edge: Side, style: LineStyle, is_yellow: bool) -> Result<(), String>;
    /// Where a format has to move one of them, it is the first.
    fn connect(&mut self, ends: [LaneEnd; 2]) -> Result<(), String>;
    fn disconnect(&mut self, ends: [LaneEnd; 2]) -> Result<(), String>;
}
