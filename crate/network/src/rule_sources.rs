//! Says in words where a traffic rule comes from.

use crate::{Lane, Network, Participant, RuleSource};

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
            RuleSource::Signal(signal) => format!("from {} {}", self[signal].kind.noun(), self[signal].name),
            RuleSource::Default(name) => format!("by {name}"),
        }
    }
}
