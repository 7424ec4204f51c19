//! The ends, sides and directions of a lane.

use serde::{Deserialize, Serialize};

use crate::LaneId;

/// One end of a lane has at most this many links, since work on them grows with the square of their number.
pub const MAX_LINKS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    Right,
    Left,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    pub fn opposite(self) -> Self {
        if self == Self::Right { Self::Left } else { Self::Right }
    }

    /// Gives the sign of t on this side.
    pub fn sign(self) -> f64 {
        if self == Self::Right { -1.0 } else { 1.0 }
    }

    /// Gives the fraction across a lane at which this edge lies.
    pub fn across(self) -> f64 {
        if self == Self::Right { 0.0 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LaneEnd {
    pub lane: LaneId,
    pub end: End,
}

impl LaneEnd {
    pub fn opposite(self) -> Self {
        Self { end: self.end.opposite(), ..self }
    }
}

/// A lane, driven in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DirectedLane {
    pub lane: LaneId,
    pub entry: End,
}

impl DirectedLane {
    /// Gives a number below twice the count of lanes.
    pub fn index(self) -> usize {
        2 * self.lane.index() + self.entry as usize
    }

    pub fn entrance(self) -> LaneEnd {
        LaneEnd { lane: self.lane, end: self.entry }
    }

    pub fn exit(self) -> LaneEnd {
        LaneEnd { lane: self.lane, end: self.entry.opposite() }
    }

    pub fn reversed(self) -> Self {
        Self { entry: self.entry.opposite(), ..self }
    }

    /// Gives the lane's side that is on the driver's given side.
    pub fn side(self, drivers_side: Side) -> Side {
        if self.entry == End::Start { drivers_side } else { drivers_side.opposite() }
    }

    /// Gives 1 where travel goes with rising s, and otherwise -1.
    pub fn sign(self) -> f64 {
        if self.entry == End::Start { 1.0 } else { -1.0 }
    }

    /// Tells whether one s comes before another, or is the same, for those who travel along it.
    pub fn reaches(self, [from, to]: [f64; 2]) -> bool {
        if self.entry == End::Start { from <= to } else { to <= from }
    }
}

/// A lane end that meets another lane partway along it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    pub end: LaneEnd,
    /// This is the lane that it meets, in the direction of those who come out of that end.
    pub main: DirectedLane,
    pub s: f64,
}

/// A way from one directed lane onto another, ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition {
    pub to: DirectedLane,
    /// This is the s at which the first lane is left.
    pub leave: f64,
    /// This is the s at which the next is entered.
    pub enter: f64,
}
