use std::sync::Arc;

use glam::DVec3;
use roadlens_geometry::Piecewise;
use roadlens_source::Span;
use serde::{Deserialize, Serialize};

use crate::{Floor, Item, LaneId, ReferenceLine, RoadClass, snapshot};

#[derive(Debug, Serialize, Deserialize)]
pub struct Road {
    pub id: String,
    pub name: String,
    #[serde(with = "snapshot::shared")]
    pub reference_line: Arc<ReferenceLine>,
    pub length: f64,
    pub lanes: Vec<LaneId>,
    /// These are the ranges of s that the file says are on a bridge.
    pub bridges: Vec<[f64; 2]>,
    pub classes: Piecewise<RoadClass>,
    pub span: Span,
}

/// A place where the lanes that overlap share one surface.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Junction {
    pub id: String,
    pub name: String,
    /// These are rings that the file draws around it, or around the stretches of road that it takes up.
    pub outlines: Vec<Vec<DVec3>>,
    /// The junction's surface fills its one outline.
    pub is_bounded: bool,
    #[serde(with = "snapshot::shared_option")]
    pub floor: Option<Arc<Floor>>,
    /// These are other items that it names, each with its role.
    pub members: Vec<(String, Item)>,
    pub span: Span,
}
