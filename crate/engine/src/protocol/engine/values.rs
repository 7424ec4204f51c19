//! The arguments and replies that only the engine module has.

use roadlens_format::{FormatDescription, Info, InputFile, Variant};
use roadlens_source::SharedEnds;
use serde::Serialize;

use crate::{
    EditedFiles,
    protocol::values::{Bytes, FileContent},
};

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

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Edited {
    pub companions: Vec<FileContent>,
    /// The bytes are empty where there are splices.
    pub main: FileContent,
    /// Each replaces the bytes from a start to an end in the request's file of that name. They are in order.
    pub splices: Vec<(usize, usize, Bytes)>,
    /// This is for `addVersion`, in either direction.
    pub shared: (usize, usize),
}

impl From<EditedFiles> for Edited {
    fn from(EditedFiles { companions, main, splices, shared: SharedEnds(head, tail) }: EditedFiles) -> Self {
        Self {
            companions: companions.into_iter().map(Into::into).collect(),
            main: if splices.is_empty() { main } else { InputFile::new(main.name, []) }.into(),
            splices: splices.into_iter().map(|it| (it.range.start, it.range.end, Bytes(it.bytes))).collect(),
            shared: (head, tail),
        }
    }
}
