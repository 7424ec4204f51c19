use std::{
    io::{self, Write},
    sync::{Mutex, PoisonError},
};

use flate2::{Compression, write::ZlibEncoder};
use roadlens_check::FindingGroup;
use roadlens_format::Info;
use roadlens_geo::Georeference;
use roadlens_mesh::Tiling;
use roadlens_network::{Deferred, SnapshotError, StoredIndexes, write_sharded};
use roadlens_query::Queries;
use roadlens_scene::TileRegion;
use roadlens_source::{ReadError, parallel};
use twox_hash::XxHash3_128;

use crate::layout::{Manifest, ROOT, Root, TEXT_SHARD_BYTES, VERSION, network_shard, text_shard};

#[derive(Debug, thiserror::Error)]
pub enum BakeError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Read(#[from] ReadError),
}

/// All that is baked of a map.
pub struct Baking<'a> {
    pub file_name: &'a str,
    pub map: &'a Queries,
    pub info: &'a Info,
    pub ros_georeference: Option<&'a Georeference>,
    pub is_frame_arbitrary: bool,
    pub findings: Vec<FindingGroup>,
}

struct Files<'a> {
    save: &'a (dyn Fn(&str, &[u8]) -> io::Result<()> + Sync),
    /// The hash does not depend on the order of the files.
    hash: Mutex<u128>,
}

impl Files<'_> {
    fn add(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(bytes)?;
        let packed = encoder.finish()?;
        let hash = XxHash3_128::oneshot(&[name.as_bytes(), &packed].concat());
        *self.hash.lock().unwrap_or_else(PoisonError::into_inner) ^= hash;
        (self.save)(name, &packed)
    }

    fn add_each(&self, count: usize, add: impl Fn(usize) -> io::Result<()> + Sync) -> io::Result<()> {
        parallel::in_batches(&Vec::from_iter(0..count), |number| add(*number)).collect()
    }
}

impl Baking<'_> {
    /// Calls `save`, from several threads, with the path and the content of each file but the manifest.
    pub fn write(self, save: &(dyn Fn(&str, &[u8]) -> io::Result<()> + Sync)) -> Result<Manifest, BakeError> {
        let (files, network, source) = (Files { save, hash: 0.into() }, self.map.network(), self.map.source());
        let mut tiling = Tiling::new(network, &|_| ());
        self.write_network(&tiling, &files)?;
        files.add("findings.bin", &serde_json::to_vec(&self.findings)?)?;
        files.add("summary.bin", &serde_json::to_vec(&self.map.summary())?)?;
        files.add_each(source.byte_count().div_ceil(TEXT_SHARD_BYTES), |number| {
            files.add(&text_shard(number), &source.bytes(number * TEXT_SHARD_BYTES..(number + 1) * TEXT_SHARD_BYTES))
        })?;
        source.ensure_was_readable()?;

        files.add("regions.bin", &TileRegion::to_bytes(tiling.regions()))?;
        let mut first_tiles = Vec::new();
        tiling.first_tiles(network, &|_| (), |tile| first_tiles.push(tile.into_filtered_bytes()));
        files.add_each(first_tiles.len(), |root| files.add(&format!("tiles/first-{root}.bin"), &first_tiles[root]))?;
        // A region's finest tile serves wherever the region is shown whole.
        files.add_each(tiling.regions().len(), |region| {
            let tile = tiling.tile(network, region, tiling.regions()[region].finest.into());
            files.add(&format!("tiles/{region}.bin"), &tile.expect("the region exists").into_filtered_bytes())
        })?;
        Ok(Manifest {
            version: VERSION,
            folder: format!("{:016x}", files.hash.into_inner().unwrap_or_else(PoisonError::into_inner) as u64),
            name: self.file_name.into(),
            info: self.info.clone(),
            is_georeferenced: self.map.georeference().is_some(),
            ground: tiling.ground(),
            first_tile_count: tiling.root_count(),
        })
    }

    fn write_network(&self, tiling: &Tiling, files: &Files) -> Result<(), BakeError> {
        let (network, source) = (self.map.network(), self.map.source());
        let (shards, root) = write_sharded(&Root {
            network,
            indexes: StoredIndexes::new(network),
            query_indexes: self.map.indexes(),
            tiling: Deferred::new(tiling),
            name: self.info.name.clone(),
            georeference: self.map.georeference().cloned(),
            ros_georeference: self.ros_georeference.cloned(),
            is_frame_arbitrary: self.is_frame_arbitrary,
            text_bytes: source.byte_count(),
            text_layout: source.layout(TEXT_SHARD_BYTES / 2),
        })?;
        files.add(ROOT, &root)?;
        Ok(files.add_each(shards.len(), |number| files.add(&network_shard(number), &shards[number]))?)
    }
}
