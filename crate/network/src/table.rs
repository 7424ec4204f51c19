//! The rows of one kind. In a baked map they lie in shards, each of which is fetched when a row of it is first wanted.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};

use crate::snapshot::{
    self,
    shards::{self, ShardedRows},
};

pub struct Table<T> {
    /// These are empty if the table is `sharded`.
    rows: Vec<T>,
    sharded: Option<Box<ShardedRows<T>>>,
}

impl<T> Table<T> {
    pub fn len(&self) -> usize {
        self.sharded.as_ref().map_or(self.rows.len(), |sharded| sharded.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> + DoubleEndedIterator + Clone {
        (0..self.len()).map(|row| &self[row])
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.rows.iter_mut()
    }

    pub fn push(&mut self, row: T) {
        self.rows.push(row);
    }

    pub fn reserve_exact(&mut self, more: usize) {
        self.rows.reserve_exact(more);
    }

    #[cold]
    fn fetch(&self, row: usize) -> &T {
        self.sharded.as_ref().expect("the row is in the table").get(row)
    }
}

impl<T> Index<usize> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, row: usize) -> &T {
        self.rows.get(row).unwrap_or_else(|| self.fetch(row))
    }
}

impl<T> IndexMut<usize> for Table<T> {
    fn index_mut(&mut self, row: usize) -> &mut T {
        &mut self.rows[row]
    }
}

impl<T> From<Vec<T>> for Table<T> {
    fn from(rows: Vec<T>) -> Self {
        Self { rows, sharded: None }
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> fmt::Debug for Table<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a table of {} rows", self.len())
    }
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match shards::write_rows(&self.rows) {
            Some(layout) => layout.map_err(serde::ser::Error::custom)?.serialize(serializer),
            None => serializer.collect_seq(self.iter()),
        }
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Some(store) = shards::store() else { return snapshot::rows(deserializer).map(Self::from) };
        let sharded = ShardedRows::new(Deserialize::deserialize(deserializer)?, store);
        Ok(Self { rows: Vec::new(), sharded: Some(sharded.into()) })
    }
}

/// A value that has a shard of its own in a baked map.
#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "T: DeserializeOwned"))]
pub struct Deferred<T>(Table<T>);

impl<T> Deferred<T> {
    pub fn new(value: T) -> Self {
        Self(vec![value].into())
    }

    pub fn get(&self) -> &T {
        &self.0[0]
    }
}
