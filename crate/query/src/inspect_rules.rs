//! The traffic rules at one point of a lane, each with the record that it comes from.

use roadlens_network::{ControlKind, DirectedLane, Item, LaneId, Participants, RuleSource, Ruling, SpeedLimit};
use serde::Serialize;

use crate::Queries;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct RuleOrigin {
    /// The text reads like "from sign 9".
    pub text: String,
    /// This names the signal, where the record is one.
    pub item: Option<String>,
    /// The record is written on this line.
    pub line: Option<u32>,
    /// The file is silent, and a convention of its format holds.
    pub is_default: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LimitRule {
    pub participants: Vec<&'static str>,
    /// The speed is in m/s. It is missing where the map says that there is no limit.
    pub speed: Option<f64>,
    pub is_advised: bool,
    pub origin: RuleOrigin,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TrafficRules {
    pub participants: Vec<&'static str>,
    pub access_origin: RuleOrigin,
    /// These of them may take it both ways.
    pub two_way: Vec<&'static str>,
    pub direction_origin: RuleOrigin,
    /// The limit is missing where the map gives the lane's main user none.
    pub limit: Option<LimitRule>,
    /// These limits bind other users than the main one.
    pub other_limits: Vec<LimitRule>,
}

impl Queries {
    fn origin(&self, source: RuleSource) -> RuleOrigin {
        let (item, span) = match source {
            RuleSource::Signal(signal) => (Some(self.network.item_name(Item::Signal(signal))), None),
            RuleSource::Record(_, span) => (None, Some(span)),
            RuleSource::LaneType | RuleSource::Default(_) => (None, None),
        };
        RuleOrigin {
            text: self.network.describe_source(source),
            item,
            line: span.map(|it| self.source.place(it).line),
            is_default: matches!(source, RuleSource::Default(_)),
        }
    }

    pub(crate) fn traffic_rules(&self, directed_lane: DirectedLane, s: f64) -> TrafficRules {
        let lane = &self.network[directed_lane.lane];
        let (access, main) = (lane.access(s), lane.main_user());
        let mut groups: Vec<(Ruling<SpeedLimit>, Participants)> = Vec::new();
        for who in access.value.with(main).iter() {
            let Some(ruling) = lane.speed_rule(who, directed_lane.entry, s) else { continue };
            match groups.iter_mut().find(|(known, _)| *known == ruling) {
                Some((_, group)) => *group = group.with(who),
                None => groups.push((ruling, who.into())),
            }
        }
        let describe = |&(Ruling { value, source }, who): &(Ruling<SpeedLimit>, _)| LimitRule {
            participants: Participants::names(who),
            speed: value.speed(),
            is_advised: matches!(value, SpeedLimit::Advised(_)),
            origin: self.origin(source),
        };
        TrafficRules {
            participants: access.value.names(),
            access_origin: self.origin(access.source),
            two_way: (access.value & lane.rules.two_way.value).names(),
            direction_origin: self.origin(lane.rules.two_way.source),
            limit: groups.iter().find(|(_, who)| who.contains(main)).map(describe),
            other_limits: groups.iter().filter(|(_, who)| !who.contains(main)).map(describe).collect(),
        }
    }

    /// Lists the signals at which a lane's traffic stops or gives way, the lanes that go first, and its branches.
    pub(crate) fn right_of_way_links(&self, directed_lane: DirectedLane) -> Vec<(String, Vec<String>)> {
        let (network, controls) = (&self.network, &self.network.controls);
        let mut links = Vec::new();
        for (kind, label) in [(ControlKind::Stop, "Stops at"), (ControlKind::GiveWay, "Gives way at")] {
            let own = controls.controls.iter().filter(|control| control.control_kind == kind).filter(|control| {
                control
                    .lanes
                    .iter()
                    .any(|it| it.lane == directed_lane.lane && it.entry.is_none_or(|end| end == directed_lane.entry))
            });
            links
                .push((label.to_owned(), own.map(|it| network.item_name(Item::Signal(it.signal))).collect::<Vec<_>>()));
        }
        for priority in controls.priorities.iter().filter(|it| it.yielding.contains(&directed_lane.lane)) {
            let is_used = |lane: &&LaneId| network[**lane].users().intersects(Participants::VEHICLES);
            let first = priority.first.iter().filter(is_used).map(|lane| network[*lane].name.clone());
            links.push((format!("Gives way, {}, to", network.describe_source(priority.source)), first.collect()));
        }
        for branch in network.branches(directed_lane.lane) {
            let (label, other) = if branch.main.lane == directed_lane.lane {
                ("Branch", branch.end.lane)
            } else {
                ("Meets", branch.main.lane)
            };
            links.push((format!("{label} at s {}", branch.s), vec![network[other].name.clone()]));
        }
        links.retain(|(_, names)| !names.is_empty());
        links
    }
}
