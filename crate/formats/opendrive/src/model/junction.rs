use std::sync::Arc;

use roadlens_network::{ElevationGrid, End, ReferenceLine};
use roadlens_source::Span;

use super::Object;

#[derive(Debug)]
pub struct Junction {
    pub id: String,
    pub name: String,
    pub connections: Vec<Connection>,
    /// Those of a virtual junction, which may lead into the middle of a road.
    pub virtual_connections: Vec<Connection>,
    /// Connections that join two roads with no road between.
    pub pathless_connections: Vec<Span>,
    /// What a virtual junction or a crossing takes up of roads that are not its own.
    pub stretches: Vec<Stretch>,
    pub cross_paths: Vec<CrossPath>,
    pub boundary: Vec<Segment>,
    /// With its length.
    pub reference_line: Option<(Arc<ReferenceLine>, f64)>,
    pub grid: Option<ElevationGrid>,
    pub objects: Vec<Object>,
    pub controllers: Vec<String>,
    /// The road that goes first, and the one that gives way.
    pub priorities: Vec<([String; 2], Span)>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Connection {
    pub incoming: String,
    /// The connecting road, or a direct junction's linked road.
    pub onward: String,
    pub is_direct: bool,
    pub contact: Option<End>,
    pub lane_links: Vec<([i32; 2], Span)>,
    pub span: Span,
}

/// A part of a road. An s may lie beyond the road's end, and then means that end.
#[derive(Debug)]
pub struct Stretch {
    pub road: String,
    pub range: [f64; 2],
    pub span: Span,
}

#[derive(Debug)]
pub struct CrossPath {
    pub road: String,
    /// Where it starts and ends: a road, an s and a lane.
    pub ends: [(String, f64, i32); 2],
    pub span: Span,
}

/// A piece of a boundary.
#[derive(Debug)]
pub struct Segment {
    /// A joint's has no length.
    pub stretch: Stretch,
    pub kind: SegmentKind,
}

#[derive(Debug)]
pub enum SegmentKind {
    /// Along a lane's outer edge.
    Lane(i32),
    /// Across the road, between the outer edges of two lanes or else of all.
    Joint { lanes: Option<[i32; 2]>, transition: f64 },
}
