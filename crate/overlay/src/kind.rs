//! Tells the kinds of overlay apart by their content.

use std::sync::Arc;

use roadlens_source::{StoredFile, StoredReader};
use serde::{Deserialize, Serialize};

const SNIFFED_BYTES: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum OverlayKind {
    Recording,
    Cloud,
    Photo,
    Vectors,
    Tiles,
}

impl OverlayKind {
    pub fn of(file: &Arc<dyn StoredFile>) -> Option<Self> {
        let start = file.read(0..file.size().min(SNIFFED_BYTES) as usize).ok()?;
        let input = || StoredReader::new(file.clone()).buffered();
        Some(match start {
            _ if start.starts_with(b"PMTiles") => Self::Tiles,
            _ if roadlens_imagery::is_photo(input()) => Self::Photo,
            _ if roadlens_geo::geotiff::is_tiff(&start) => return None,
            _ if roadlens_cloud::is_cloud(file) => Self::Cloud,
            _ if roadlens_imagery::is_geojson(&start) => Self::Vectors,
            _ if roadlens_tracks::is_recording(input()) => Self::Recording,
            _ => return None,
        })
    }
}
