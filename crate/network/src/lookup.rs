//! Tells which rows may answer a question, so that a baked map need not fetch all of a table to search it.

use roadlens_geometry::SharedSort;
use serde::{Deserialize, Serialize};

use crate::{Item, JunctionId, Network, RoadId, Table};

const KEYS_PER_PAGE: usize = 2048;

/// A table whose rows are found by a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Named {
    Lanes,
    Aliases,
    Roads,
    Junctions,
    Signals,
    Objects,
    Markings,
}

impl Named {
    pub(crate) const ALL: [Self; 7] =
        [Self::Lanes, Self::Aliases, Self::Roads, Self::Junctions, Self::Signals, Self::Objects, Self::Markings];
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Key {
    Name(Named, String),
    LanesIn(JunctionId),
    /// The signals govern a lane, or have an object as a member.
    SignalsOf(Item),
    MarkingsOn(Option<RoadId>),
    BoundedJunctions,
}

/// Each key has its rows in rising order. The keys are in order too.
#[derive(Debug, Serialize, Deserialize)]
pub struct Lookup {
    first_keys: Vec<Key>,
    pages: Table<Vec<(Key, Vec<u32>)>>,
}

impl Lookup {
    pub(crate) fn new(network: &Network) -> Self {
        let names = Named::ALL.into_iter().flat_map(|table| {
            (0..network.row_count(table))
                .map(move |row| (Key::Name(table, network.row_name(table, row).into()), row as u32))
        });
        let lanes = network.lane_ids().filter_map(|id| Some((Key::LanesIn(network[id].junction?), id.0)));
        let signals = network.signal_ids().flat_map(|id| {
            let members = network[id].details.members.iter().map(|(_, member)| *member);
            let lanes = network[id].lanes.iter().copied().map(Item::Lane);
            lanes.chain(members).chain([Item::Signal(id)]).map(move |item| (Key::SignalsOf(item), id.0))
        });
        let markings = network.marking_ids().map(|id| (Key::MarkingsOn(network[network[id].lane].road), id.0));
        let bounded =
            network.junction_ids().filter(|id| network[*id].is_bounded).map(|id| (Key::BoundedJunctions, id.0));
        let mut pairs: Vec<_> = names.chain(lanes).chain(signals).chain(markings).chain(bounded).collect();
        pairs.order();
        pairs.dedup();
        let entry = |pairs: &[(Key, u32)]| (pairs[0].0.clone(), pairs.iter().map(|(_, row)| *row).collect());
        let entries: Vec<(Key, Vec<u32>)> = pairs.chunk_by(|a, b| a.0 == b.0).map(entry).collect();
        let pages: Vec<_> = entries.chunks(KEYS_PER_PAGE).map(<[_]>::to_vec).collect();
        Self { first_keys: pages.iter().map(|page| page[0].0.clone()).collect(), pages: pages.into() }
    }

    pub(crate) fn rows(&self, key: &Key) -> &[u32] {
        let Some(page) = self.first_keys.partition_point(|first| first <= key).checked_sub(1) else { return &[] };
        let page = &self.pages[page];
        page.binary_search_by(|(own, _)| own.cmp(key)).map_or(&[], |found| &page[found].1)
    }
}

impl Network {
    pub(crate) fn row_count(&self, table: Named) -> usize {
        let Self { lanes, aliases, roads, junctions, signals, objects, markings, .. } = self;
        [lanes.len(), aliases.len(), roads.len(), junctions.len(), signals.len(), objects.len(), markings.len()]
            [table as usize]
    }

    pub(crate) fn row_name(&self, table: Named, row: usize) -> &str {
        match table {
            Named::Lanes => &self.lanes[row].name,
            Named::Aliases => &self.aliases[row].0,
            Named::Roads => &self.roads[row].id,
            Named::Junctions => &self.junctions[row].id,
            Named::Signals => &self.signals[row].name,
            Named::Objects => &self.objects[row].id,
            Named::Markings => &self.markings[row].owner,
        }
    }

    /// Gives the rows that a baked map lists under a key, or else all `count` rows of the key's table.
    pub(crate) fn candidates(&self, key: &Key, count: usize) -> impl Iterator<Item = u32> + use<'_> {
        let listed = self.lookup.as_ref().map(|lookup| lookup.rows(key));
        listed.unwrap_or_default().iter().copied().chain(0..if listed.is_some() { 0 } else { count as u32 })
    }
}
