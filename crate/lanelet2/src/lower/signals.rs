//! Regulatory elements, and the speed limits that they and the lanelets' own tags set.

use glam::DVec3;
use roadlens_network::{Item, LaneId, Signal};
use roadlens_source::Span;

use super::{Lowered, details, lanelets::Lanelet, traffic_rules};
use crate::{
    model::{Member, Relation, RelationKind},
    rules,
};

impl Lowered<'_> {
    pub(super) fn add_signals(&mut self, lanelets: &[Lanelet]) {
        let mut governed = vec![Vec::new(); self.map.relations.len()];
        for Lanelet { lane, relation, .. } in lanelets {
            relation.relations().for_each(|rule| governed[rule].push(*lane));
            self.limit(
                &[*lane],
                relation.tags.text("speed_limit:vehicle").or(relation.tags.text("speed_limit")),
                relation.span,
            );
        }
        for ((index, rule), mut lanes) in self.map.relations.iter().enumerate().zip(governed) {
            if rule.kind != RelationKind::Rule {
                continue;
            }
            let subtype = rule.tags.word("subtype");
            if rule.names_its_lanelets() {
                lanes.extend(rule.relations().filter_map(|member| match self.items.get(&Member::Relation(member)) {
                    Some(Item::Lane(lane)) => Some(*lane),
                    _ => None,
                }));
            }
            lanes.sort();
            lanes.dedup();
            if subtype.ends_with("speed_limit") {
                let sign = rule.ways("refers").find_map(|way| self.map.ways[way].tags.text("subtype"));
                self.limit(&lanes, sign.or(rule.tags.text("sign_type")).or(rule.tags.text("limit")), rule.span);
            }
            let signal = Signal {
                id: rule.id.to_owned(),
                name: rule.id.to_owned(),
                type_name: rule.tags.text("subtype").unwrap_or_default().to_owned(),
                position: self.position(rule, &lanes),
                lanes,
                stations: Vec::new(),
                details: details(&rule.tags, rule.span),
            };
            self.items.insert(Member::Relation(index), Item::Signal(self.network.add_signal(signal)));
        }
    }

    /// A limit of 0 is how writers say that there is none.
    fn limit(&mut self, lanes: &[LaneId], text: Option<&str>, span: Span) {
        let Some(text) = text else { return };
        let Some(speed) = traffic_rules::speed(text) else {
            return self.findings.error(
                span,
                rules::UNKNOWN,
                format!("\"{text}\" is not a known speed limit, and is left out"),
            );
        };
        for lane in lanes.iter().filter(|_| speed > 0.0) {
            self.network[*lane].speed_limits = [(0.0, Some(speed))].into_iter().collect();
        }
    }

    /// That of what it refers to, or else of its stop line, or else of a lane.
    fn position(&self, rule: &Relation, lanes: &[LaneId]) -> DVec3 {
        let mut ways = rule.ways("refers").chain(rule.ways("ref_line"));
        let of_way = ways.find_map(|way| match self.items.get(&Member::Way(way)) {
            Some(Item::Fixture(fixture)) => {
                let line = &self.network[*fixture].lines[0];
                Some(line[0].midpoint(line[line.len() - 1]))
            }
            _ => None,
        });
        of_way
            .or(lanes.first().map(|lane| self.network.centre(*lane, self.network[*lane].middle())))
            .unwrap_or_default()
    }
}
