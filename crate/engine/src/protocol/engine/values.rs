//! The arguments and replies that only the engine module has.

use roadlens_format::{FormatDescription, Info, Variant};
use serde::Serialize;

use crate::protocol::values::{Bytes, FileContent};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Loaded {
    /// The map can be read in this many pieces.
    pub piece_count: usize,
    /// Another worker can read pieces from the file with this name.
    pub shared_file: Option<String>,
    /// These are the elevation model's files, for `decodeElevation`.
    pub elevation: Vec<FileContent>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Opened {
    pub info: Info,
    pub format: FormatDescription,
    pub has_terrain: bool,
    pub is_georeferenced: bool,
    pub variants: Vec<Variant>,
    /// Each sentence tells of a file that is not used.
    pub unused_files: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct FirstTiles {
    pub ground: f64,
    pub regions: Bytes,
    /// The first tiles that are kept are left out.
    pub tiles: Vec<Bytes>,
    /// A region has 0 if no tile of the version before holds, or else one more than the level of the finest that does.
    pub kept: Bytes,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReadPiece {
    /// This tile shows the piece's roads roughly, if it has any.
    pub preview: Option<Bytes>,
}
