//! A map as a tree of rows, of which the page asks for a few at a time.

use std::collections::BTreeSet;

use roadlens_network::{Item, Network};
use serde::Serialize;

use crate::{
    Queries,
    listing::{description, is_shown},
    name_list::objects,
};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct OutlineRow {
    pub depth: u8,
    /// This is the item's name. The heading of a group has none.
    pub id: Option<String>,
    pub title: String,
    pub note: String,
    /// This is missing for a row that holds no others.
    pub is_open: Option<bool>,
    pub is_shown: bool,
    /// This is the row that holds it.
    pub parent: Option<u32>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OutlinePage {
    /// This counts all rows that are unfolded.
    pub count: u32,
    pub first: u32,
    pub rows: Vec<OutlineRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Node {
    Group(usize),
    Item(Item),
    /// A part is what a road or junction holds, and is not unfolded further.
    Part(Item),
}

pub struct Outline {
    groups: Vec<(&'static str, Vec<Item>)>,
    junction_parts: Vec<Vec<Item>>,
    open: BTreeSet<Node>,
    /// Each row comes with its parent's index.
    rows: Vec<(Node, Option<u32>)>,
}

/// Lists, for each junction, its roads, or its lanes where those have none.
fn junction_parts(network: &Network) -> Vec<Vec<Item>> {
    let mut parts = vec![Vec::new(); network.junctions.len()];
    for lane in network.lane_ids() {
        if let Some(junction) = network[lane].junction {
            parts[junction.index()].push(network.road_or_lane(lane));
        }
    }
    parts.iter_mut().for_each(Vec::dedup);
    parts
}

impl Outline {
    /// The first group starts unfolded, if it is short enough to leave the others in sight.
    pub fn new(map: &Queries) -> Self {
        let network = &map.network;
        let mut groups = vec![
            ("Roads", network.road_ids().map(Item::Road).collect::<Vec<_>>()),
            ("Lanes", network.lane_ids().filter(|lane| network[*lane].road.is_none()).map(Item::Lane).collect()),
            ("Junctions", network.junction_ids().map(Item::Junction).collect()),
            ("Signals", network.signal_ids().map(Item::Signal).collect()),
            ("Objects", objects(network).map(Item::Object).collect()),
        ];
        groups.retain(|(_, items)| !items.is_empty());
        let is_short = groups.len() == 1 || groups.first().is_some_and(|(_, items)| items.len() <= 8);
        let open = is_short.then_some(Node::Group(0)).into_iter().collect();
        let mut outline = Self { groups, junction_parts: junction_parts(network), open, rows: Vec::new() };
        outline.unfold(network);
        outline
    }

    fn children<'a>(&'a self, network: &'a Network, node: Node) -> Box<dyn Iterator<Item = Node> + 'a> {
        match node {
            Node::Group(group) => Box::new(self.groups[group].1.iter().copied().map(Node::Item)),
            Node::Item(Item::Road(road)) => Box::new(network[road].lanes.iter().map(|id| Node::Part(Item::Lane(*id)))),
            Node::Item(Item::Junction(id)) => Box::new(self.junction_parts[id.index()].iter().copied().map(Node::Part)),
            _ => Box::new(std::iter::empty()),
        }
    }

    fn list(&self, network: &Network, node: Node, parent: Option<u32>, rows: &mut Vec<(Node, Option<u32>)>) {
        let own = Some(rows.len() as u32);
        rows.push((node, parent));
        if self.open.contains(&node) {
            self.children(network, node).for_each(|child| self.list(network, child, own, rows));
        }
    }

    fn unfold(&mut self, network: &Network) {
        let mut rows = Vec::new();
        (0..self.groups.len()).for_each(|group| self.list(network, Node::Group(group), None, &mut rows));
        self.rows = rows;
    }

    pub fn set_open(&mut self, map: &Queries, row: usize, is_open: bool) {
        let Some((node, _)) = self.rows.get(row) else { return };
        if if is_open { self.open.insert(*node) } else { self.open.remove(node) } {
            self.unfold(&map.network);
        }
    }

    /// Unfolds what holds the item with a name, and gives its row.
    pub fn reveal(&mut self, map: &Queries, name: &str) -> Option<usize> {
        let item = map.network.find_item(name)?;
        let road = if let Item::Lane(lane) = item { map.network[lane].road.map(Item::Road) } else { None };
        let group = self.groups.iter().position(|(_, items)| items.contains(&road.unwrap_or(item)))?;
        self.open.extend([Node::Group(group)].into_iter().chain(road.map(Node::Item)));
        self.unfold(&map.network);
        let wanted = if road.is_some() { Node::Part(item) } else { Node::Item(item) };
        self.rows.iter().position(|(node, _)| *node == wanted)
    }

    /// A page beyond the end is moved back.
    pub fn page(&self, map: &Queries, first: usize, count: usize) -> OutlinePage {
        let network = &map.network;
        let first = first.min(self.rows.len().saturating_sub(count));
        let row = |&(node, parent): &(Node, Option<u32>)| {
            let (depth, id, title, note) = match node {
                Node::Group(group) => (0, None, self.groups[group].0.into(), self.groups[group].1.len().to_string()),
                Node::Item(item) | Node::Part(item) => {
                    let name = network.item_name(item);
                    (1 + u8::from(node == Node::Part(item)), Some(name.clone()), name, description(network, item))
                }
            };
            let is_open = self.children(network, node).next().map(|_| self.open.contains(&node));
            let is_shown = !matches!(node, Node::Item(item) | Node::Part(item) if !is_shown(map, item));
            OutlineRow { depth, id, title, note, is_open, is_shown, parent }
        };
        let rows = self.rows[first..].iter().take(count).map(row).collect();
        OutlinePage { count: self.rows.len() as u32, first: first as u32, rows }
    }
}
