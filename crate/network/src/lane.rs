use roadlens_geometry::Piecewise;
use roadlens_source::Span;

use crate::{LaneId, RoadId, SectionId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Start,
    End,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::Start, Self::End];

    pub fn opposite(self) -> Self {
        if self == Self::Start { Self::End } else { Self::Start }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Right,
    Left,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    pub fn opposite(self) -> Self {
        if self == Self::Right { Self::Left } else { Self::Right }
    }

    /// The sign of t on this side.
    pub fn sign(self) -> f64 {
        if self == Self::Right { -1.0 } else { 1.0 }
    }

    /// Where this edge lies across a lane.
    pub fn across(self) -> f64 {
        if self == Self::Right { 0.0 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneEnd {
    pub lane: LaneId,
    pub end: End,
}

/// What a lane is for. Where lanes overlap, earlier kinds cover later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LaneKind {
    Driving,
    Transit,
    Biking,
    Parking,
    Restricted,
    Shoulder,
    Sidewalk,
    Kerb,
    Median,
    Border,
    Other,
}

#[derive(Clone, Debug)]
pub struct Lane {
    /// The public name, unique in the map.
    pub name: String,
    pub kind: LaneKind,
    /// The type as the file spells it.
    pub type_name: String,
    pub road: RoadId,
    /// Where the lane lies, in order of s: sections, each with the lane's slot in it.
    pub parts: Vec<(SectionId, usize)>,
    pub range: [f64; 2],
    /// The end at which traffic enters.
    pub entry: End,
    pub is_two_way: bool,
    /// The lane ends that each [`End`] is joined to.
    pub links: [Vec<LaneEnd>; 2],
    /// The neighbour on each [`Side`] that the markings allow a change to.
    pub changes: [Option<LaneId>; 2],
    /// In m/s.
    pub speed_limits: Piecewise<Option<f64>>,
    pub span: Span,
}

impl Lane {
    pub fn is_drivable(&self) -> bool {
        self.kind == LaneKind::Driving
    }

    pub fn middle(&self) -> f64 {
        self.range[0].midpoint(self.range[1])
    }

    pub fn speed_limit(&self, s: f64) -> Option<f64> {
        *self.speed_limits.at(roadlens_geometry::Station::within(s, self.range))?.0
    }
}
