//! Checks the members of ways and relations.

use std::collections::HashSet;

use roadlens_source::Findings;

use crate::{
    Lowered,
    model::{Member, Relation, RelationKind},
    rules,
};

impl Lowered<'_> {
    fn rules(&self) -> impl Iterator<Item = (usize, &Relation<'_>)> {
        self.map.relations.iter().enumerate().filter(|(_, relation)| relation.kind == RelationKind::Rule)
    }

    pub(super) fn check_members(&self, findings: &Findings) {
        for way in self.map.ways.iter().filter(|way| way.nodes.len() == 1) {
            let message = format!("way {} has 1 of the 2 nodes that a line needs", way.id);
            findings.warning(way.span, rules::SHORT_WAY, message);
        }
        for relation in &self.map.relations {
            let mut seen = HashSet::new();
            if let Some((role, _)) = relation.members.iter().find(|member| !seen.insert(*member)) {
                let message = format!("relation {} lists one member twice as \"{role}\"; expected once", relation.id);
                findings.note(relation.span, rules::REPEATED_MEMBER, message);
            }
        }
    }

    pub(super) fn check_lights(&self, findings: &Findings) {
        let referred: HashSet<_> = self.lanelets.iter().flat_map(|lanelet| lanelet.relation.relations()).collect();
        let in_rules: HashSet<_> =
            self.rules().flat_map(|(_, rule)| &rule.members).map(|(_, member)| *member).collect();
        for (_, rule) in
            self.rules().filter(|(index, rule)| rule.tags.is("subtype", "traffic_light") && !referred.contains(index))
        {
            let message = format!(
                "no lanelet refers to traffic_light {}; expected it as a member of those that it governs",
                rule.id
            );
            findings.warning(rule.span, rules::UNUSED_LIGHT, message);
        }
        for (index, way) in self.map.ways.iter().enumerate() {
            if way.tags.is("type", "traffic_light") && !in_rules.contains(&Member::Way(index)) {
                let message = format!(
                    "the light of way {} is in no regulatory element; expected one that a lanelet refers to",
                    way.id
                );
                findings.warning(way.span, rules::UNUSED_LIGHT, message);
            }
        }
    }
}
