//! The rules of the road: who may use a lane, which way, how fast, under which signals, and giving way to whom.
//! A reader resolves them once, each with its source. Nothing else infers a rule from a name or a drawing.

mod control;
mod lane_rules;
mod participant;
mod sign;

use roadlens_source::Span;

pub use self::{
    control::{Control, ControlKind, ControlledLane, Controls, Crosswalk, Priority, StopLine},
    lane_rules::{KILOMETRES_PER_HOUR, LaneRules, MILES_PER_HOUR, SpeedLimit, SpeedRule},
    participant::{Participant, Participants},
    sign::{SignCode, SignKind, SignStyle, SpeedScope},
};
use serde::{Deserialize, Serialize};

use crate::{
    SignalId,
    snapshot::{self, Phrase},
};

/// The record that a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RuleSource {
    LaneType,
    /// This is what the format calls the record, and where it is written.
    Record(#[serde(with = "snapshot::phrase")] Phrase, Span),
    Signal(SignalId),
    /// The file is silent. The text names the convention that holds then.
    Default(#[serde(with = "snapshot::phrase")] Phrase),
}

/// An answer with its source.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling<T> {
    pub value: T,
    pub source: RuleSource,
}

/// What kind of road a lane is part of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoadClass {
    #[default]
    Unknown,
    Motorway,
    Rural,
    Town,
    TownExpressway,
    PlayStreet,
}
