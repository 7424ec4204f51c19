//! A finished network, which can only be read.

use std::{collections::BTreeSet, ops::Deref, sync::OnceLock};

use serde::{Deserialize, Serialize};

use roadlens_geometry::SharedSort;

use crate::{
    DirectedLane, Item, JunctionId, LaneId, LaneIndex, MarkingId, Network, ObjectId, RoadId, Router, SignalId,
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

/// The rows of one table in order of their names. Rows with one name stay in the order of the file.
#[derive(Default)]
struct NameIndex(OnceLock<Vec<u32>>);

impl NameIndex {
    fn rows<'a>(&self, count: usize, name_of: &dyn Fn(usize) -> &'a str, name: &str) -> &[u32] {
        let name_of = |row: &u32| name_of(*row as usize);
        let rows = self.0.get_or_init(|| {
            let mut rows: Vec<_> = (0..count as u32).collect();
            rows.order_by_key(|row| (name_of(row), *row));
            rows
        });
        let rest = &rows[rows.partition_point(|row| name_of(row) < name)..];
        &rest[..rest.partition_point(|row| name_of(row) == name)]
    }
}

/// Each index is built on first use, since the first picture needs none.
#[derive(Default)]
struct Indexes {
    lanes: NameIndex,
    aliases: NameIndex,
    roads: NameIndex,
    junctions: NameIndex,
    signals: NameIndex,
    objects: NameIndex,
    markings: NameIndex,
    positions: OnceLock<LaneIndex>,
    router: OnceLock<Router>,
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
        self.indexes.router.get_or_init(|| Router::new(self))
    }

    fn find_lane(&self, name: &str) -> Option<LaneId> {
        self.indexes.lanes.rows(self.lanes.len(), &|row| &self.lanes[row].name, name).first().copied().map(LaneId)
    }

    pub fn find_road(&self, id: &str) -> Option<RoadId> {
        self.indexes.roads.rows(self.roads.len(), &|row| &self.roads[row].id, id).first().copied().map(RoadId)
    }

    pub fn find_signal(&self, name: &str) -> Option<SignalId> {
        let rows = self.indexes.signals.rows(self.signals.len(), &|row| &self.signals[row].name, name);
        rows.first().copied().map(SignalId)
    }

    /// This is the inverse of [`Network::directed_lane_name`], and also knows a lane's aliases.
    pub fn find_directed_lane(&self, name: &str) -> Option<DirectedLane> {
        let by_alias = || {
            let row = self.indexes.aliases.rows(self.aliases.len(), &|row| &self.aliases[row].0, name).first()?;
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
                let rows = self.indexes.junctions.rows(self.junctions.len(), &|row| &self.junctions[row].id, id);
                Some(Item::Junction(JunctionId(*rows.first()?)))
            }
            ("marking", id) => {
                let ordinal = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
                let numbered = id.rsplit_once('#').and_then(|(owner, number)| Some((owner, ordinal(number)?)));
                let (owner, ordinal) = numbered.unwrap_or((id, 0));
                let rows = self.indexes.markings.rows(self.markings.len(), &|row| &self.markings[row].owner, owner);
                Some(Item::Marking(MarkingId(*rows.get(ordinal)?)))
            }
            (kind, id) => {
                let rows = self.indexes.objects.rows(self.objects.len(), &|row| &self.objects[row].id, id);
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
        let items: BTreeSet<_> = items.collect::<Result<_, _>>()?;
        if items.is_empty() { Err(NameError::NoNames) } else { Ok(items.into_iter().collect()) }
    }
}
