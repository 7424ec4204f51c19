//! Converts the model into the lane network.

mod chain;
mod graph;
mod lanelets;
mod looks;
mod objects;
mod signals;
pub(crate) mod traffic;

use std::collections::HashMap;

use glam::DVec3;
use roadlens_network::{Details, Item, Network};
use roadlens_source::{Findings, Span};

pub(crate) use self::lanelets::Lanelet;
use crate::{Map, MapFrame, model::Member, tags::Tags};

pub struct Lowered<'a> {
    pub network: Network,
    pub(crate) map: &'a Map<'a>,
    pub(crate) positions: &'a [Option<DVec3>],
    pub(crate) lanelets: Vec<Lanelet<'a>>,
    /// This maps the file's elements to the network's items.
    pub(crate) items: HashMap<Member, Item>,
    findings: &'a Findings,
}

pub fn lower<'a>(map: &'a Map, frame: &'a MapFrame, findings: &'a Findings) -> Lowered<'a> {
    let (network, lanelets, items) = Default::default();
    let mut lowered = Lowered { network, map, positions: &frame.positions, lanelets, items, findings };
    let lanelets = lowered.add_lanelets();
    graph::connect(&mut lowered.network, map, &lanelets, findings);
    lowered.add_objects(&lanelets);
    lowered.add_signals(&lanelets);
    lowered.name_members();
    lowered.network.find_junctions();
    lowered.lanelets = lanelets;
    lowered.add_limits();
    lowered.add_controls();
    lowered
}

fn details(tags: &Tags, span: Span) -> Details {
    Details { span, tags: tags.to_owned(), members: Vec::new() }
}

impl Lowered<'_> {
    pub(crate) fn points(&self, nodes: &[usize]) -> Vec<DVec3> {
        nodes.iter().filter_map(|node| self.positions[*node]).collect()
    }

    fn name_members(&mut self) {
        for (index, relation) in self.map.relations.iter().enumerate() {
            let members = relation
                .members
                .iter()
                .filter_map(|(role, member)| Some(((*role).to_owned(), *self.items.get(member)?)));
            let details = match self.items.get(&Member::Relation(index)) {
                Some(Item::Lane(lane)) => &mut self.network[*lane].details,
                Some(Item::Object(object)) => &mut self.network[*object].details,
                Some(Item::Signal(signal)) => &mut self.network[*signal].details,
                _ => continue,
            };
            details.members = members.collect();
            if let Some(&Item::Lane(lane)) = self.items.get(&Member::Relation(index)) {
                let object = |way| match self.items.get(&Member::Way(way))? {
                    Item::Object(id) => Some(*id),
                    _ => None,
                };
                self.network[lane].bounds =
                    ["right", "left"].map(|role| relation.ways(role).filter_map(object).collect());
            }
        }
    }
}
