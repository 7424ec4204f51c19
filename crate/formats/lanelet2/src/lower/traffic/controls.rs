//! Resolves the regulatory elements that stop traffic or make it give way.

use roadlens_network::{
    Control, ControlKind, Item, LaneId, ObjectId, Participants, Priority, RuleSource, SignCode, SignKind,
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

    fn objects(&self, rule: &Relation, role: &str) -> Vec<ObjectId> {
        let object = |item| if let Item::Object(id) = item { Some(id) } else { None };
        self.members(rule, role).into_iter().filter_map(object).collect()
    }

    /// Returns what the rule's signs demand, or else its `sign_type`.
    fn posted_control_kind(&self, rule: &Relation) -> Option<ControlKind> {
        let of_ways = rule.ways("refers").filter_map(|way| self.map.ways[way].tags.text("subtype"));
        of_ways.chain(rule.tags.text("sign_type")).find_map(|code| match SignCode::read(code)?.kind {
            SignKind::Stop => Some(ControlKind::Stop),
            SignKind::GiveWay => Some(ControlKind::GiveWay),
            _ => None,
        })
    }

    pub(crate) fn add_controls(&mut self) {
        for (index, rule) in self.map.relations.iter().enumerate() {
            let Some(&Item::Signal(signal)) = self.items.get(&Member::Relation(index)) else { continue };
            let (control_kind, lanes) = match (rule.tags.word("subtype").as_str(), self.posted_control_kind(rule)) {
                ("traffic_light", _) => (ControlKind::Light, self.network[signal].lanes.clone()),
                ("all_way_stop", _) => (ControlKind::Stop, self.lanes(rule, "yield")),
                ("right_of_way", posted) => {
                    let [first, yielding] = ["right_of_way", "yield"].map(|role| self.lanes(rule, role));
                    let priority = Priority { first, yielding: yielding.clone(), source: RuleSource::Signal(signal) };
                    self.network.controls.priorities.push(priority);
                    (posted.unwrap_or(ControlKind::GiveWay), yielding)
                }
                (_, Some(control_kind)) => (control_kind, self.network[signal].lanes.clone()),
                (_, None) => continue,
            };
            let lines = self.objects(rule, "ref_line").into_iter().map(|line| self.network[line].lines[0].clone());
            let control = Control {
                signal,
                control_kind,
                who: Participants::ALL,
                lanes: lanes.into_iter().map(Into::into).collect(),
                lines: lines.collect(),
                objects: self.objects(rule, "refers"),
            };
            self.network.controls.controls.push(control);
        }
    }
}
