//! Converts regulatory elements into signals, with the lanelets that each governs.

use glam::DVec3;
use roadlens_geometry::SharedSort;
use roadlens_network::{Item, LaneId, Signal, SignalKind};
use roadlens_source::unescaped;

use super::{Lowered, details, lanelets::Lanelet};
use crate::model::{Member, Relation, RelationKind};

impl Lowered<'_> {
    pub(super) fn add_signals(&mut self, lanelets: &[Lanelet]) {
        let mut governed = vec![Vec::new(); self.map.relations.len()];
        for Lanelet { lane, relation, .. } in lanelets {
            relation.relations().for_each(|rule| governed[rule].push(*lane));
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
            lanes.order();
            lanes.dedup();
            let signal = Signal {
                id: rule.id.to_owned(),
                name: rule.id.to_owned(),
                type_name: unescaped(rule.tags.text("subtype").unwrap_or_default()),
                position: self.position(rule, &lanes),
                lanes,
                kind: match subtype.as_str() {
                    "traffic_light" => SignalKind::Light,
                    "traffic_sign" => SignalKind::Sign,
                    _ => SignalKind::Regulation,
                },
                details: details(&rule.tags, rule.span),
            };
            self.items.insert(Member::Relation(index), Item::Signal(self.network.add_signal(signal)));
        }
    }

    /// Returns the position of what the rule refers to, or else of its stop line, or else of a lane.
    fn position(&self, rule: &Relation, lanes: &[LaneId]) -> DVec3 {
        let mut ways = rule.ways("refers").chain(rule.ways("ref_line"));
        let of_way = ways.find_map(|way| match self.items.get(&Member::Way(way)) {
            Some(Item::Object(object)) => {
                let line = &self.network[*object].lines[0];
                Some(line[0].midpoint(line[line.len() - 1]))
            }
            _ => None,
        });
        of_way
            .or(lanes.first().map(|lane| self.network.centre(*lane, self.network[*lane].middle())))
            .unwrap_or_default()
    }
}
