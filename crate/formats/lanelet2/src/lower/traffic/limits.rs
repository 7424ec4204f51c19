//! A lanelet's limit is that of a regulatory element, or else of its tags, or else Lanelet2's default.

use std::collections::HashMap;

use roadlens_network::{Item, KILOMETRES_PER_HOUR, Participant, Participants, RuleSource, SpeedLimit, SpeedRule};
use roadlens_source::Span;

use super::tags::{self};
use crate::{
    Lowered, default_speeds,
    model::{Member, Relation},
    rules,
    tags::Tags,
};

const DEFAULT: RuleSource = RuleSource::Default("Lanelet2's default");
/// These default speeds are in km/h.
const DEFAULT_SPEEDS: [(Participant, f64); 2] =
    [(Participant::Pedestrian, default_speeds::PEDESTRIAN), (Participant::Bicycle, default_speeds::BICYCLE)];

impl Lowered<'_> {
    /// Checks a limit and returns it if it is usable. Writers use 0 for no limit.
    fn usable(&self, text: &str, reading: Option<(f64, bool)>, span: Span) -> Option<f64> {
        let Some((speed, is_read_alike)) = reading else {
            let message = format!("\"{text}\" is not a known speed limit, and is left out");
            self.findings.error(span, rules::UNKNOWN, message);
            return None;
        };
        if speed == 0.0 {
            let message =
                format!("the limit \"{text}\" is passed over here, but Lanelet2 reads 0 km/h; expected a speed");
            self.findings.warning(span, rules::READ_OTHERWISE, message);
        } else if !is_read_alike {
            let message = format!(
                "the limit \"{text}\" is {:.1} km/h here, but Lanelet2 does not read it so; expected a number of km/h",
                speed / KILOMETRES_PER_HOUR
            );
            self.findings.warning(span, rules::READ_OTHERWISE, message);
        }
        (speed > 0.0).then_some(speed)
    }

    fn posted_limit(&self, index: usize, rule: &Relation) -> Option<(usize, SpeedRule)> {
        let Item::Signal(signal) = *self.items.get(&Member::Relation(index))? else { return None };
        let text = self.map.sign_type(rule).or(rule.tags.text("limit"));
        let text = text.filter(|_| rule.tags.word("subtype").ends_with("speed_limit"))?;
        let limit = SpeedLimit::Max(self.usable(text, tags::posted_speed(text), rule.span)?);
        Some((signal.index(), SpeedRule::constant(Participants::MOTOR_VEHICLES, limit, RuleSource::Signal(signal))))
    }

    /// Participants whose tags say the same share a rule.
    fn tagged_limits(&self, Relation { tags, span, .. }: &Relation) -> Vec<SpeedRule> {
        let mut groups: Vec<((&str, bool), Participants)> = Vec::new();
        for who in Participants::ALL.iter().filter(|_| tags.has_key_starting("speed_limit")) {
            let Some(text) = tags::for_participant(tags, "speed_limit", who).or(tags.text("speed_limit")) else {
                continue;
            };
            let key = "speed_limit_mandatory";
            let is_binding = tags.text(key).or(tags::for_participant(tags, key, who)).and_then(Tags::as_flag);
            let reading = (text, is_binding != Some(false));
            match groups.iter_mut().find(|(own, _)| *own == reading) {
                Some((_, group)) => *group = group.with(who),
                None => groups.push((reading, who.into())),
            }
        }
        let rule = |((text, is_binding), who)| {
            let speed = self.usable(text, tags::speed(text), *span)?;
            let limit = if is_binding { SpeedLimit::Max(speed) } else { SpeedLimit::Advised(speed) };
            Some(SpeedRule::constant(who, limit, RuleSource::Record("its speed_limit tag", *span)))
        };
        groups.into_iter().filter_map(rule).collect()
    }

    pub(crate) fn add_limits(&mut self) {
        let relations = self.map.relations.iter().enumerate();
        let posted: HashMap<_, _> = relations.filter_map(|(index, rule)| self.posted_limit(index, rule)).collect();
        for lanelet in &self.lanelets {
            let of_member = |index| match self.items.get(&Member::Relation(index))? {
                Item::Signal(signal) => posted.get(&signal.index()).cloned(),
                _ => None,
            };
            let mut speeds = Vec::from_iter(lanelet.relation.relations().find_map(of_member));
            speeds.extend(self.tagged_limits(lanelet.relation));
            let users = self.network[lanelet.lane].users();
            let open = speeds.iter().fold(users, |open, rule| open - rule.who);
            let of_vehicles = tags::default_limit(&lanelet.relation.tags).map(|it| (Participants::MOTOR_VEHICLES, it));
            let slow_defaults =
                DEFAULT_SPEEDS.map(|(who, speed)| (who.into(), SpeedLimit::Max(speed * KILOMETRES_PER_HOUR)));
            let defaults = of_vehicles.into_iter().chain(slow_defaults).filter(|(who, _)| open.intersects(*who));
            speeds.extend(defaults.map(|(who, limit)| SpeedRule::constant(who, limit, DEFAULT)));
            speeds.shrink_to_fit();
            self.network[lanelet.lane].rules.speeds = speeds;
        }
        // Some elements name their lanelets, which need not name them back.
        for signal in self.network.signal_ids() {
            let Some(rule) = posted.get(&signal.index()) else { continue };
            for lane in self.network[signal].lanes.clone() {
                let speeds = &mut self.network[lane].rules.speeds;
                let is_posted = |first: &SpeedRule| {
                    first
                        .limits
                        .records()
                        .iter()
                        .any(|(_, it)| matches!(it.map(|it| it.source), Some(RuleSource::Signal(_))))
                };
                if !speeds.first().is_some_and(is_posted) {
                    speeds.insert(0, rule.clone());
                }
            }
        }
    }
}
