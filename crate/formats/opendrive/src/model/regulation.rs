//! What signs and records order.

use roadlens_network::{ControlKind, Participants, SpeedScope};
use roadlens_source::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// With those whom it is for.
    Control(ControlKind, Participants),
    /// In m/s.
    Speed(SpeedScope, f64),
    EndOfSpeed(SpeedScope),
    Prohibition(Participants),
    /// These two are for the next junction.
    Priority,
    PriorityToTheRight,
    /// With whether it is the dashed line at which traffic gives way.
    StopLine {
        is_dashed: bool,
    },
}

/// What a plate under a sign says of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Supplement {
    Only(Participants),
    Except(Participants),
    /// The sign holds from so many metres further on. Nothing where the file has no distance, only that there is one.
    After(Option<f64>),
    /// The sign holds for so many metres.
    For(f64),
    /// The sign holds only at some times, or in some weather.
    Conditional,
}

#[derive(Clone, Debug, Default)]
pub struct Semantics {
    pub orders: Vec<Order>,
    pub supplements: Vec<Supplement>,
}

impl Semantics {
    /// Of one signal. Each order is tried against each supplement.
    pub const MAX: usize = 64;

    pub fn is_empty(&self) -> bool {
        self.orders.is_empty() && self.supplements.is_empty()
    }
}

/// The header's `<defaultRegulations>`.
#[derive(Debug, Default)]
pub struct Regulations {
    /// A road type in lower case, its limit in m/s, and where that is written.
    pub speeds: Vec<(String, f64, Span)>,
    /// The road types on which traffic from the right goes first.
    pub priority_to_the_right: Vec<(String, Span)>,
    /// By a signal's type and subtype.
    pub signals: Vec<([String; 2], Semantics)>,
}
