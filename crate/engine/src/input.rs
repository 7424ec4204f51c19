//! Sorts the files of one map by what they are.

use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;
use roadlens_earth::ElevationModel;
use roadlens_source::{MAX_INPUT_BYTES, ReadError};

/// The name under which Autoware keeps a map's projection beside it.
pub const PROJECTOR_FILE: &str = "map_projector_info.yaml";

#[derive(Clone, Debug)]
pub struct InputFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl InputFile {
    pub fn is_elevation_model(&self) -> bool {
        ElevationModel::recognises(&self.bytes)
    }
}

#[derive(Default)]
pub(crate) struct Inputs {
    pub documents: Vec<InputFile>,
    pub tables: Vec<InputFile>,
    pub projector: Option<InputFile>,
    pub elevation: Option<InputFile>,
}

/// A path's last part in lower case, split at its last dot.
pub(crate) fn stem_and_ending(path: &str) -> (String, String) {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
    (stem.to_owned(), ending.to_owned())
}

/// Whether a file among others, as in a folder, is worth reading. Point clouds and notes are not.
pub fn is_map_file(path: &str) -> bool {
    let (stem, ending) = stem_and_ending(path);
    let is_projector = ["yaml", "yml"].contains(&ending.as_str()) && stem.contains("projector");
    !stem.starts_with('.') && (is_projector || ["xodr", "osm", "csv", "tif", "tiff"].contains(&ending.as_str()))
}

fn over_the_limit() -> ReadError {
    ReadError::new(format!("it is over the limit of {} MiB", MAX_INPUT_BYTES >> 20))
}

impl Inputs {
    /// Of several projectors or elevation models, the last one holds.
    pub fn sort(files: Vec<InputFile>) -> Result<Self, ReadError> {
        let (mut inputs, mut room) = (Self::default(), MAX_INPUT_BYTES);
        for file in files {
            let unpacked = match file.bytes[..] {
                [b'P', b'K', 3, 4, ..] => unzip(&file.bytes, room)?,
                [0x1f, 0x8b, ..] => {
                    let name = file.name.trim_end_matches(".gz").to_owned();
                    vec![InputFile { name, bytes: unpack(MultiGzDecoder::new(&file.bytes[..]), room)? }]
                }
                _ => vec![file],
            };
            for file in unpacked {
                room = room.checked_sub(file.bytes.len()).ok_or_else(over_the_limit)?;
                match stem_and_ending(&file.name).1.as_str() {
                    _ if file.is_elevation_model() => inputs.elevation = Some(file),
                    "tif" | "tiff" => return Err(ReadError::new(format!("{} is not a TIFF", file.name))),
                    "yaml" | "yml" => inputs.projector = Some(file),
                    "csv" => inputs.tables.push(file),
                    _ => inputs.documents.push(file),
                }
            }
        }
        Ok(inputs)
    }
}

fn damaged(error: impl std::error::Error) -> ReadError {
    ReadError::new(format!("it cannot be unpacked: {error}"))
}

/// Stops one byte past `room`.
fn unpack(packed: impl Read, room: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    packed.take(room as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}

fn unzip(bytes: &[u8], mut room: usize) -> Result<Vec<InputFile>, ReadError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if is_map_file(&name) {
            let bytes = unpack(entry, room)?;
            room = room.checked_sub(bytes.len()).ok_or_else(over_the_limit)?;
            files.push(InputFile { name, bytes });
        }
    }
    Ok(files)
}
