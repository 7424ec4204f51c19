//! What the writer and the readers of a baked map agree on.

use roadlens_format::Info;
use roadlens_geo::Georeference;
use roadlens_network::StoredIndexes;
use roadlens_query::QueryIndexes;
use roadlens_source::SourceLayout;
use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 1;
pub const MANIFEST: &str = "roadlens.json";

pub(crate) const ROOT: &str = "index.bin";
pub(crate) const TEXT_SHARD_BYTES: usize = 1 << 18;

pub(crate) fn network_shard(number: usize) -> String {
    format!("network/{number}.bin")
}

pub(crate) fn text_shard(number: usize) -> String {
    format!("text/{number}.bin")
}

/// All that a page needs before it asks for the first tiles.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Manifest {
    #[serde(rename = "roadlens_format")]
    pub version: u32,
    /// The other files are in the folder with this name. It is a hash of them, so that no cache mixes two bakes.
    pub folder: String,
    /// This is the name of the file that was baked.
    pub name: String,
    pub info: Info,
    pub is_georeferenced: bool,
    pub ground: f64,
    pub first_tile_count: usize,
}

/// The writer borrows what a reader owns.
#[derive(Serialize, Deserialize)]
pub(crate) struct Root<Network, DeferredTiling> {
    pub network: Network,
    pub indexes: StoredIndexes,
    pub query_indexes: QueryIndexes,
    pub tiling: DeferredTiling,
    pub name: String,
    pub georeference: Option<Georeference>,
    pub ros_georeference: Option<Georeference>,
    pub is_frame_arbitrary: bool,
    pub text_bytes: usize,
    pub text_layout: SourceLayout,
}
