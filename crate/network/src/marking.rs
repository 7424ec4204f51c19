use std::sync::Arc;

use roadlens_geometry::{Cubic, Piecewise};
use roadlens_source::Span;
use serde::{Deserialize, Serialize};

use crate::{LaneId, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Paint {
    White,
    Yellow,
    Orange,
    Red,
    Blue,
    Green,
    Violet,
    Black,
    /// The map says nothing of such a line but where it runs.
    Faint,
    /// These two mark an edge without paint.
    Kerb,
    Grass,
}

impl Paint {
    pub fn name(self) -> &'static str {
        ["white", "yellow", "orange", "red", "blue", "green", "violet", "black", "edge", "kerb", "grass"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dashes {
    /// This is the s at which a dash begins.
    pub origin: f64,
    pub length: f64,
    pub period: f64,
}

/// One painted line along an edge of a lane.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Marking {
    pub lane: LaneId,
    pub edge: Side,
    /// This is the name of the lane that the file gives the marking to, which may have no area of its own.
    pub owner: String,
    /// This many earlier markings have the same owner.
    pub ordinal: u32,
    pub range: [f64; 2],
    /// The offset leads from the edge to the middle of the line, and is positive to the left.
    pub offset: f64,
    /// The sway adds to the offset.
    pub sway: Option<Arc<Piecewise<Cubic>>>,
    pub width: f64,
    pub paint: Paint,
    pub dashes: Option<Dashes>,
    pub span: Span,
}
