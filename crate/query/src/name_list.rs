//! The names by which the items of a network are searched.

use roadlens_network::{Item, Network, ObjectId};
use serde::{Deserialize, Serialize};

/// Leaves out the heads that are one element with their signals.
pub fn objects(network: &Network) -> impl Iterator<Item = ObjectId> {
    network.object_ids().filter(|id| !network[*id].kind.is_signal_head())
}

/// What an item is searched by.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Names<Text> {
    pub item: Item,
    pub id: Text,
    pub given: Text,
    pub type_name: Option<Text>,
}

pub type StoredName = Names<String>;

pub fn items<'a>(network: &'a Network) -> impl Iterator<Item = Names<&'a str>> {
    let roads = network.road_ids().map(|id| (Item::Road(id), &network[id].id));
    let junctions = network.junction_ids().map(|id| (Item::Junction(id), &network[id].id));
    let lanes = network.lane_ids().map(|id| (Item::Lane(id), &network[id].name));
    let signals = network.signal_ids().map(|id| (Item::Signal(id), &network[id].id));
    let objects = objects(network).map(|id| (Item::Object(id), &network[id].id));
    let names = |(item, id): (Item, &'a String)| Names {
        item,
        id: id.as_str(),
        given: network.given_name(item),
        type_name: network.type_name(item),
    };
    roads.chain(junctions).chain(lanes).chain(signals).chain(objects).map(names)
}

pub fn stored_names(network: &Network) -> Vec<StoredName> {
    let own = |it: Names<&str>| Names {
        item: it.item,
        id: it.id.into(),
        given: it.given.into(),
        type_name: it.type_name.map(Into::into),
    };
    items(network).map(own).collect()
}
