use glam::DVec3;
use roadlens_source::Span;

use crate::LaneId;

/// A sign or a traffic light.
#[derive(Clone, Debug)]
pub struct Signal {
    pub id: String,
    pub type_name: String,
    pub is_traffic_light: bool,
    /// The middle of its lower edge.
    pub position: DVec3,
    /// How far that is above the road.
    pub clearance: f64,
    /// The direction in which its face looks.
    pub facing: f64,
    pub lanes: Vec<LaneId>,
    pub span: Span,
}
