//! Tells which rows may answer a question, so that a baked map need not fetch all of a table to search it.

use roadlens_geometry::SharedSort;
use serde::{Deserialize, Serialize};

use crate::{Item, JunctionId, RoadId, Table};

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
    pub(crate) fn new(mut pairs: Vec<(Key, u32)>) -> Self {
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
