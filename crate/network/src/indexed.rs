//! A finished network, which can only be read.

use std::{ops::Deref, sync::OnceLock};

use serde::{Deserialize, Serialize};

use roadlens_geometry::{SharedSort, distinct};

use crate::{
    Deferred, DirectedLane, Item, JunctionId, LaneId, LaneIndex, MarkingId, Network, ObjectId, RoadId, Router,
    SignalId,
    lookup::{Key, Lookup, Named},
};

/// A name that a map does not have. Each is a clause for the user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NameError {
    #[error("the map has no lane \"{0}\"")]
    NoLane(String),
    #[error("the map has nothing called \"{0}\"")]
    NoItem(String),
    #[error("nothing is selected; select a lane, a road or a junction")]
    NoNames,
}

/// Each index is built on first use, since the first picture needs none.
#[derive(Default)]
struct Indexes {
    /// Each [`Named`] table has its rows in order of their names. Rows with one name stay in the order of the file.
    names: [OnceLock<Vec<u32>>; Named::ALL.len()],
    positions: OnceLock<LaneIndex>,
    router: OnceLock<Deferred<Router>>,
}

/// The indexes that a baked map stores, since building them takes all of the network.
#[derive(Serialize, Deserialize)]
pub struct StoredIndexes {
    lookup: Lookup,
    positions: LaneIndex,
    router: Deferred<Router>,
}

impl StoredIndexes {
    pub fn new(network: &Network) -> Self {
        let router = Deferred::new(Router::new(network));
        Self { lookup: network.new_lookup(), positions: LaneIndex::new(network), router }
    }
}

/// A network with its indexes by name and by position, and its router.
#[derive(Serialize, Deserialize)]
pub struct IndexedNetwork {
    network: Network,
    #[serde(skip)]
    indexes: Indexes,
}

impl From<Network> for IndexedNetwork {
    fn from(network: Network) -> Self {
        Self { network, indexes: Indexes::default() }
    }
}

impl Deref for IndexedNetwork {
    type Target = Network;

    fn deref(&self) -> &Network {
        &self.network
    }
}

impl IndexedNetwork {
    pub fn lane_index(&self) -> &LaneIndex {
        self.indexes.positions.get_or_init(|| LaneIndex::new(self))
    }

    pub fn router(&self) -> &Router {
        self.indexes.router.get_or_init(|| Deferred::new(Router::new(self))).get()
    }

    pub fn adopt(&mut self, StoredIndexes { lookup, positions, router }: StoredIndexes) {
        (self.network.lookup, self.indexes.positions, self.indexes.router) =
            (Some(lookup), positions.into(), router.into());
    }

    fn rows(&self, table: Named, name: &str) -> &[u32] {
        if let Some(lookup) = &self.lookup {
            return lookup.rows(&Key::Name(table, name.into()));
        }
        let name_of = |row: &u32| self.row_name(table, *row as usize);
        let rows = self.indexes.names[table as usize].get_or_init(|| {
            let mut rows: Vec<_> = (0..self.row_count(table) as u32).collect();
            rows.order_by_key(|row| (name_of(row), *row));
            rows
        });
        let rest = &rows[rows.partition_point(|row| name_of(row) < name)..];
        &rest[..rest.partition_point(|row| name_of(row) == name)]
    }

    fn find_lane(&self, name: &str) -> Option<LaneId> {
        self.rows(Named::Lanes, name).first().copied().map(LaneId)
    }

    pub fn find_road(&self, id: &str) -> Option<RoadId> {
        self.rows(Named::Roads, id).first().copied().map(RoadId)
    }

    pub fn find_signal(&self, name: &str) -> Option<SignalId> {
        self.rows(Named::Signals, name).first().copied().map(SignalId)
    }

    /// This is the inverse of [`Network::directed_lane_name`], and also knows a lane's aliases.
    pub fn find_directed_lane(&self, name: &str) -> Option<DirectedLane> {
        let by_alias = || {
            let row = self.rows(Named::Aliases, name).first()?;
            Some(self.aliases[*row as usize].1)
        };
        self.find_lane(name).or_else(by_alias).map(|lane| self.directed_lane(lane)).or_else(|| {
            let lane = self.find_lane(name.strip_suffix('r')?)?;
            self.legal(lane, self[lane].entry.opposite())
        })
    }

    /// This is the inverse of [`Network::item_name`].
    pub fn find_item(&self, name: &str) -> Option<Item> {
        if let Some(directed_lane) = self.find_directed_lane(name) {
            return Some(Item::Lane(directed_lane.lane));
        }
        match name.split_once(':')? {
            ("signal", name) => self.find_signal(name).map(Item::Signal),
            ("road", id) => self.find_road(id).map(Item::Road),
            ("junction", id) => {
                let rows = self.rows(Named::Junctions, id);
                Some(Item::Junction(JunctionId(*rows.first()?)))
            }
            ("marking", id) => {
                let ordinal = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
                let numbered = id.rsplit_once('#').and_then(|(owner, number)| Some((owner, ordinal(number)?)));
                let (owner, ordinal) = numbered.unwrap_or((id, 0));
                let rows = self.rows(Named::Markings, owner);
                Some(Item::Marking(MarkingId(*rows.get(ordinal)?)))
            }
            (kind, id) => {
                let rows = self.rows(Named::Objects, id);
                rows.iter().copied().map(ObjectId).find(|id| self[*id].kind.name() == kind).map(Item::Object)
            }
        }
    }

    pub fn require_lane(&self, name: &str) -> Result<DirectedLane, NameError> {
        self.find_directed_lane(name).ok_or_else(|| NameError::NoLane(name.into()))
    }

    pub fn require_item(&self, name: &str) -> Result<Item, NameError> {
        self.find_item(name).ok_or_else(|| NameError::NoItem(name.into()))
    }

    /// There must be at least one name. The items come in the order of their tables, each once.
    pub fn require_items(&self, names: &[impl AsRef<str>]) -> Result<Vec<Item>, NameError> {
        let items = names.iter().map(|name| self.require_item(name.as_ref()));
        let items = distinct(items.collect::<Result<Vec<_>, _>>()?);
        if items.is_empty() { Err(NameError::NoNames) } else { Ok(items) }
    }
}
