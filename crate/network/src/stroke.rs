//! Painted lines and barriers that run along a polyline.

use serde::{Deserialize, Serialize};

use crate::Paint;

/// One painted line along a map object.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    /// The offset is positive to the left.
    pub offset: f64,
    pub width: f64,
    pub paint: Paint,
    /// The pattern is the length of a dash and of a gap.
    pub pattern: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Barrier {
    LowKerb,
    Kerb,
    GuardRail,
    Fence,
    Wall,
    /// This barrier is of concrete, and wider at its foot.
    Jersey,
    Hedge,
    Platform,
    Rail,
    /// A roof lies over a road, and is see-through.
    Roof,
}

impl Stroke {
    /// A stop line has this width where its file gives none.
    pub const STOP_LINE_WIDTH: f64 = 0.4;

    pub fn solid(width: f64, paint: Paint) -> Self {
        Self { offset: 0.0, width, paint, pattern: None }
    }
}

impl Barrier {
    /// Gives the width and height for a barrier whose file gives none.
    pub fn usual_size(self) -> [f64; 2] {
        match self {
            Self::LowKerb => [0.16, 0.04],
            Self::Kerb => [0.18, 0.13],
            Self::GuardRail => [0.12, 0.75],
            Self::Fence => [0.05, 1.15],
            Self::Wall => [0.25, 1.8],
            Self::Jersey => [0.6, 0.85],
            Self::Hedge => [0.8, 1.2],
            Self::Platform => [3.0, 0.35],
            Self::Rail => [0.07, 0.07],
            Self::Roof => [8.0, 0.3],
        }
    }
}
