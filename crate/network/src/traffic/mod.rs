//! The rules of the road: who may use a lane, which way, how fast, under which signals, and giving way to whom.
//! A reader resolves them once, each with its source. Nothing else infers a rule from a name or a drawing.

mod control;
mod lane_rules;
mod participant;
mod sign;
mod speed_signs;

use roadlens_source::Span;

pub use self::{
    control::{Control, ControlKind, ControlledLane, Controls, Crosswalk, Priority, StopLine},
    lane_rules::{LaneRules, SpeedLimit, SpeedRule},
    participant::{Participant, Participants},
    sign::{SignCode, SignKind, SignStyle, SpeedScope},
    speed_signs::{SpeedOrder, SpeedSign},
};
use crate::{Lane, Network, SignalId};

/// The record that a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleSource {
    LaneType,
    /// What the format calls the record, and where it is written.
    Record(&'static str, Span),
    Signal(SignalId),
    /// The file is silent. The text names the convention that holds then.
    Default(&'static str),
}

/// An answer with its source.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ruling<T> {
    pub value: T,
    pub source: RuleSource,
}

/// What kind of road a lane is part of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RoadClass {
    #[default]
    Unknown,
    Motorway,
    Rural,
    Town,
    TownExpressway,
    PlayStreet,
}

impl Network {
    /// Completes "the lane".
    pub fn why_closed_to_cars(&self, lane: &Lane) -> String {
        let mut starts = [lane.range[0]].into_iter().chain(lane.rule_changes()).map(|s| lane.access(s));
        match starts.find(|access| !access.value.contains(Participant::Car)).map(|access| access.source) {
            Some(RuleSource::LaneType) | None => format!("is of type {}, and not for cars", lane.type_name),
            Some(source) => format!("is closed to cars, {}", self.describe_source(source)),
        }
    }

    /// Completes a sentence such as "30 km/h, ".
    pub fn describe_source(&self, source: RuleSource) -> String {
        match source {
            RuleSource::LaneType => "from the lane's type".into(),
            RuleSource::Record(name, _) => format!("from {name}"),
            RuleSource::Signal(signal) => format!("from {} {}", self[signal].noun, self[signal].name),
            RuleSource::Default(name) => format!("by {name}"),
        }
    }
}
