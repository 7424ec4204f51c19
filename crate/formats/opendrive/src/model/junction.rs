use std::sync::Arc;

use roadlens_network::{ElevationGrid, End, ReferenceLine};
use roadlens_source::Span;
use serde::{Deserialize, Serialize};

use super::Object;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Junction {
    pub id: String,
    pub name: String,
    pub connections: Vec<Connection>,
    /// A virtual junction's connections may lead into the middle of a road.
    pub virtual_connections: Vec<Connection>,
    /// These connections join two roads with no road between.
    pub pathless_connections: Vec<Span>,
    /// A virtual junction or a crossing covers these parts of other roads.
    pub stretches: Vec<Stretch>,
    pub cross_paths: Vec<CrossPath>,
    pub boundary: Vec<Segment>,
    /// The reference line is paired with its length.
    pub reference_line: Option<(Arc<ReferenceLine>, f64)>,
    pub grid: Option<ElevationGrid>,
    pub objects: Vec<Object>,
    pub controllers: Vec<String>,
    /// Each pair is the road that goes first and the road that gives way.
    pub priorities: Vec<([String; 2], Span)>,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Connection {
    pub incoming: String,
    /// This is the connecting road, or a direct junction's linked road.
    pub onward: String,
    pub is_direct: bool,
    pub contact: Option<End>,
    pub lane_links: Vec<([i32; 2], Span)>,
    pub span: Span,
}

/// A part of a road. An s may lie beyond the road's end, and then means that end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stretch {
    pub road: String,
    pub range: [f64; 2],
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CrossPath {
    pub road: String,
    /// Each end is a road, an s and a lane.
    pub ends: [(String, f64, i32); 2],
    pub span: Span,
}

/// A piece of a boundary.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Segment {
    /// A joint's stretch has no length.
    pub stretch: Stretch,
    pub kind: SegmentKind,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum SegmentKind {
    /// The segment runs along a lane's outer edge.
    Lane(i32),
    /// The segment runs across the road, between the outer edges of two lanes or else of all.
    Joint { lanes: Option<[i32; 2]>, transition: f64 },
}
