//! The regulatory elements that stop traffic, or make it give way.

use roadlens_network::{
    Control, Duty, FixtureId, Item, LaneId, Participants, Priority, RuleSource, SignCode, SignKind,
};

use crate::{
    Lowered,
    model::{Member, Relation},
};

impl Lowered<'_> {
    fn members(&self, rule: &Relation, role: &str) -> Vec<Item> {
        let own = rule.members.iter().filter(|(own, _)| own.eq_ignore_ascii_case(role));
        own.filter_map(|(_, member)| self.items.get(member).copied()).collect()
    }

    fn lanes(&self, rule: &Relation, role: &str) -> Vec<LaneId> {
        let lane = |item| if let Item::Lane(id) = item { Some(id) } else { None };
        self.members(rule, role).into_iter().filter_map(lane).collect()
    }

    fn fixtures(&self, rule: &Relation, role: &str) -> Vec<FixtureId> {
        let fixture = |item| if let Item::Fixture(id) = item { Some(id) } else { None };
        self.members(rule, role).into_iter().filter_map(fixture).collect()
    }

    /// What the signs that it refers to ask, or else its `sign_type`.
    fn posted_duty(&self, rule: &Relation) -> Option<Duty> {
        let of_ways = rule.ways("refers").filter_map(|way| self.map.ways[way].tags.text("subtype"));
        of_ways.chain(rule.tags.text("sign_type")).find_map(|code| match SignCode::read(code)?.kind {
            SignKind::Stop => Some(Duty::Stop),
            SignKind::GiveWay => Some(Duty::GiveWay),
            _ => None,
        })
    }

    pub(super) fn add_controls(&mut self) {
        for (index, rule) in self.map.relations.iter().enumerate() {
            let Some(&Item::Signal(signal)) = self.items.get(&Member::Relation(index)) else { continue };
            let (duty, lanes) = match (rule.tags.word("subtype").as_str(), self.posted_duty(rule)) {
                ("traffic_light", _) => (Duty::Light, self.network[signal].lanes.clone()),
                ("all_way_stop", _) => (Duty::Stop, self.lanes(rule, "yield")),
                ("right_of_way", posted) => {
                    let [first, yielding] = ["right_of_way", "yield"].map(|role| self.lanes(rule, role));
                    let priority = Priority { first, yielding: yielding.clone(), source: RuleSource::Signal(signal) };
                    self.network.controls.priorities.push(priority);
                    (posted.unwrap_or(Duty::GiveWay), yielding)
                }
                (_, Some(duty)) => (duty, self.network[signal].lanes.clone()),
                (_, None) => continue,
            };
            let lines = self.fixtures(rule, "ref_line").into_iter().map(|line| self.network[line].lines[0].clone());
            let control = Control {
                signal,
                duty,
                who: Participants::ALL,
                lanes: lanes.into_iter().map(Into::into).collect(),
                lines: lines.collect(),
                fixtures: self.fixtures(rule, "refers"),
            };
            self.network.controls.controls.push(control);
        }
    }
}
