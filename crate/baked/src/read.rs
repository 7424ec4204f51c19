use std::{
    io::{self, Read},
    ops::Range,
    sync::{Arc, OnceLock},
};

use flate2::read::ZlibDecoder;
use roadlens_geo::Georeference;
use roadlens_mesh::Tiling;
use roadlens_network::{Deferred, IndexedNetwork, ShardStore, read_sharded};
use roadlens_query::Queries;
use roadlens_source::{MAX_INPUT_BYTES, Source, StoredFile};

use crate::layout::{ROOT, Root, TEXT_SHARD_BYTES, network_shard, text_shard};

/// The files of a baked map. One is wanted deep inside a query, so a failure ends all work on the map.
pub trait BakedFolder: Send + Sync {
    fn fetch(&self, path: &str) -> Vec<u8>;

    /// Is called for a file that is damaged.
    fn reject(&self, path: &str) -> !;
}

#[derive(Clone)]
struct Unpacking(Arc<dyn BakedFolder>);

impl Unpacking {
    fn unpack(&self, path: &str) -> Vec<u8> {
        let (packed, mut bytes) = (self.0.fetch(path), Vec::new());
        let outcome = ZlibDecoder::new(&packed[..]).take(MAX_INPUT_BYTES as u64).read_to_end(&mut bytes);
        if outcome.is_ok() { bytes } else { self.0.reject(path) }
    }
}

impl ShardStore for Unpacking {
    fn fetch(&self, number: usize) -> Vec<u8> {
        self.unpack(&network_shard(number))
    }

    fn reject(&self, number: usize) -> ! {
        self.0.reject(&network_shard(number))
    }
}

struct ShardedText {
    folder: Unpacking,
    length: usize,
    shards: Vec<OnceLock<Vec<u8>>>,
}

impl ShardedText {
    fn shard(&self, number: usize) -> &[u8] {
        self.shards[number].get_or_init(|| {
            let (path, length) = (text_shard(number), TEXT_SHARD_BYTES.min(self.length - number * TEXT_SHARD_BYTES));
            Some(self.folder.unpack(&path))
                .filter(|bytes| bytes.len() == length)
                .unwrap_or_else(|| self.folder.0.reject(&path))
        })
    }
}

impl StoredFile for ShardedText {
    fn size(&self) -> u64 {
        self.length as u64
    }

    fn read(&self, range: Range<usize>) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(range.len());
        while bytes.len() < range.len() {
            let at = range.start + bytes.len();
            let rest = &self.shard(at / TEXT_SHARD_BYTES)[at % TEXT_SHARD_BYTES..];
            bytes.extend(&rest[..rest.len().min(range.end - at)]);
        }
        Ok(bytes)
    }
}

/// An open baked map, which fetches its shards as its queries need them.
pub struct BakedMap {
    pub queries: Queries,
    pub network: Arc<IndexedNetwork>,
    pub tiling: Deferred<Tiling>,
    pub name: String,
    pub ros_georeference: Option<Georeference>,
    pub is_frame_arbitrary: bool,
}

impl BakedMap {
    pub fn open(folder: Arc<dyn BakedFolder>) -> Self {
        let folder = Unpacking(folder);
        let root: Root<IndexedNetwork, _> =
            read_sharded(&folder.unpack(ROOT), Arc::new(folder.clone())).unwrap_or_else(|_| folder.0.reject(ROOT));
        let Root { mut network, indexes, tiling, name, ros_georeference, text_bytes: length, .. } = root;
        network.adopt(indexes);
        let shards = (0..length.div_ceil(TEXT_SHARD_BYTES)).map(|_| OnceLock::new()).collect();
        let source = Source::with_layout(root.text_layout, Arc::new(ShardedText { folder, length, shards }));
        let network = Arc::new(network);
        let queries = Queries::with_indexes(network.clone(), source.into(), root.georeference, root.query_indexes);
        Self { queries, network, tiling, name, ros_georeference, is_frame_arbitrary: root.is_frame_arbitrary }
    }
}
