//! The rules that signs and records state.

use roadlens_network::{ControlKind, Participants, SpeedScope};
use roadlens_source::Span;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Instruction {
    /// The control applies to the given participants.
    Control(ControlKind, Participants),
    /// The speed is in m/s.
    Speed(SpeedScope, f64),
    EndOfSpeed(SpeedScope),
    Prohibition(Participants),
    /// This and the next apply to the next junction.
    Priority,
    PriorityToTheRight,
    /// A dashed line is one at which traffic gives way.
    StopLine {
        is_dashed: bool,
    },
}

/// The meaning of a plate under a sign.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Supplement {
    Only(Participants),
    Except(Participants),
    /// The sign applies from this many metres further on. It is `None` if the file does not give the distance.
    After(Option<f64>),
    /// The sign applies for this many metres.
    For(f64),
    /// The sign applies only at some times, or in some weather.
    Conditional,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Semantics {
    pub instructions: Vec<Instruction>,
    pub supplements: Vec<Supplement>,
}

impl Semantics {
    /// One signal may have this many, since each instruction is tried against each supplement.
    pub const MAX: usize = 64;

    pub fn is_empty(&self) -> bool {
        self.instructions.is_empty() && self.supplements.is_empty()
    }
}

/// The header's `<defaultRegulations>`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Regulations {
    /// Each entry is a road type in lower case, its limit in m/s, and its span.
    pub speeds: Vec<(String, f64, Span)>,
    /// On these road types, traffic from the right goes first.
    pub priority_to_the_right: Vec<(String, Span)>,
    /// Each entry is for a signal's type and subtype.
    pub signals: Vec<([String; 2], Semantics)>,
}
