//! The model to the lane network.

mod chain;
mod fixtures;
mod graph;
mod lanelets;
mod looks;
mod signals;
mod traffic_rules;

use std::collections::HashMap;

use glam::DVec3;
use roadlens_network::{Details, Item, Network};
use roadlens_source::{Findings, Span};

use crate::{Frame, Map, model::Member, tags::Tags};

struct Lowering<'a> {
    map: &'a Map<'a>,
    positions: &'a [Option<DVec3>],
    findings: &'a Findings,
    network: Network,
    /// Where the file's elements went.
    items: HashMap<Member, Item>,
}

pub fn lower(map: &Map, frame: &Frame, findings: &Findings) -> Network {
    let mut lowering =
        Lowering { map, positions: &frame.positions, findings, network: Network::default(), items: HashMap::new() };
    let lanelets = lowering.add_lanelets();
    graph::connect(&mut lowering.network, map, &lanelets, findings);
    lowering.add_fixtures(&lanelets);
    lowering.add_signals(&lanelets);
    lowering.name_members();
    lowering.network.find_junctions();
    lowering.network
}

fn details(tags: &Tags, span: Span) -> Details {
    Details { span, tags: tags.to_owned(), members: Vec::new() }
}

impl Lowering<'_> {
    fn points(&self, nodes: &[usize]) -> Vec<DVec3> {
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
                Some(Item::Fixture(fixture)) => &mut self.network[*fixture].details,
                Some(Item::Signal(signal)) => &mut self.network[*signal].details,
                None => continue,
            };
            details.members = members.collect();
        }
    }
}
