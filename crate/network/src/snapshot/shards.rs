//! Writes a value as a root and numbered shards, which hold the rows of its tables, and reads it back shard by shard.
//!
//! These bytes are part of a stored format, the baked map. A change to any type in them needs a new version of that.

use std::{
    cell::RefCell,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{READ, ReadValues, SnapshotError, WRITTEN, decode_snapshot, encode_snapshot};

/// A shard is about this large, unless one row is larger. A smaller one would take as long to fetch.
const SHARD_BYTES: usize = 1 << 18;
const SAMPLED_ROWS: usize = 64;

/// Gives the shards of one value. A row is wanted deep inside a query, so neither method can return an error.
pub trait ShardStore: Send + Sync {
    fn fetch(&self, number: usize) -> Vec<u8>;

    /// Ends the work in hand, because a shard is damaged.
    fn reject(&self, number: usize) -> !;
}

thread_local! {
    /// These are set while a root is being written, or read.
    static SHARDS: RefCell<Option<Vec<Vec<u8>>>> = RefCell::default();
    static STORE: RefCell<Option<Arc<dyn ShardStore>>> = RefCell::default();
}

/// Returns the shards in order of their numbers, and the root.
pub fn write_sharded(value: &impl Serialize) -> Result<(Vec<Vec<u8>>, Vec<u8>), SnapshotError> {
    SHARDS.set(Some(Vec::new()));
    let root = encode_snapshot(value);
    Ok((SHARDS.take().unwrap_or_default(), root?))
}

pub fn read_sharded<T: DeserializeOwned>(root: &[u8], store: Arc<dyn ShardStore>) -> Result<T, SnapshotError> {
    STORE.set(Some(store));
    let value = decode_snapshot(root);
    STORE.take();
    value
}

pub(crate) fn store() -> Option<Arc<dyn ShardStore>> {
    STORE.with_borrow(Clone::clone)
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ShardLayout {
    rows: usize,
    rows_per_shard: usize,
    first_shard: usize,
}

/// A shard can refer to the values that the root has shared so far, but not to those of another shard.
fn encode_rows<T: Serialize>(rows: &[T]) -> Result<Vec<u8>, SnapshotError> {
    let of_root = WRITTEN.with_borrow(Clone::clone);
    let bytes = encode_snapshot(&rows);
    WRITTEN.set(of_root);
    bytes
}

/// Gives nothing unless a root is being written.
pub(crate) fn write_rows<T: Serialize>(rows: &[T]) -> Option<Result<ShardLayout, SnapshotError>> {
    let mut shards = SHARDS.take()?;
    let mut write = || {
        // A row counts with what it adds to the one before, with which it may share much.
        let sample: Vec<_> = rows.windows(2).step_by((rows.len() / SAMPLED_ROWS).max(1)).collect();
        let added = |pair: &&[T]| Ok(encode_rows(pair)?.len() - encode_rows(&pair[..1])?.len());
        let bytes: usize = sample.iter().map(added).sum::<Result<_, _>>()?;
        let rows_per_shard = (SHARD_BYTES * sample.len() / bytes.max(1)).max(1);
        let layout = ShardLayout { rows: rows.len(), rows_per_shard, first_shard: shards.len() };
        rows.chunks(rows_per_shard).try_for_each(|rows| encode_rows(rows).map(|shard| shards.push(shard)))?;
        Ok(layout)
    };
    let layout = write();
    SHARDS.set(Some(shards));
    Some(layout)
}

pub(crate) struct ShardedRows<T> {
    layout: ShardLayout,
    store: Arc<dyn ShardStore>,
    shared: ReadValues,
    shards: Vec<OnceLock<Vec<T>>>,
    /// Through this pointer, only a module that opens baked maps links the code that reads them.
    decode: fn(&[u8]) -> Result<Vec<T>, SnapshotError>,
}

impl<T> ShardedRows<T> {
    pub fn new(layout: ShardLayout, store: Arc<dyn ShardStore>) -> Self
    where
        T: DeserializeOwned,
    {
        let shards = (0..layout.rows.div_ceil(layout.rows_per_shard.max(1))).map(|_| OnceLock::new()).collect();
        Self { layout, store, shared: READ.with_borrow(Clone::clone), shards, decode: decode_snapshot }
    }

    pub fn len(&self) -> usize {
        self.layout.rows
    }

    pub fn get(&self, row: usize) -> &T {
        let ShardLayout { rows, rows_per_shard, first_shard } = self.layout;
        let shard = row / rows_per_shard;
        let load = || {
            let (number, count) = (first_shard + shard, rows_per_shard.min(rows - shard * rows_per_shard));
            let bytes = self.store.fetch(number);
            READ.set(self.shared.clone());
            (self.decode)(&bytes).ok().filter(|rows| rows.len() == count).unwrap_or_else(|| self.store.reject(number))
        };
        &self.shards[shard].get_or_init(load)[row % rows_per_shard]
    }
}
