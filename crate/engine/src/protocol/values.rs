//! Values that the tables of several modules share.

use roadlens_format::InputFile;
use roadlens_scene::{Ray, Tile};
use serde::{Deserialize, Serialize};

/// The worker hands such a buffer over without a copy.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "Uint8Array<ArrayBuffer>"))]
pub struct Bytes(#[serde(with = "serde_bytes")] pub Vec<u8>);

impl From<Tile> for Bytes {
    fn from(tile: Tile) -> Self {
        Self(tile.to_bytes())
    }
}

/// These are the seven numbers that the view gives for a pixel.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "Float64Array"))]
pub struct RayNumbers([f64; 7]);

impl From<RayNumbers> for Ray {
    fn from(RayNumbers(numbers): RayNumbers) -> Self {
        Self::from_array(numbers)
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FileContent {
    name: String,
    bytes: Bytes,
}

impl From<InputFile> for FileContent {
    fn from(InputFile { name, bytes, .. }: InputFile) -> Self {
        Self { name, bytes: Bytes(bytes) }
    }
}
