//! Unpacks zip and gzip files.

use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;
use roadlens_format::{InputFile, SNIFFED_BYTES};
use roadlens_geometry::SharedSort;
use roadlens_source::{ReadError, over_limit};

use crate::{
    Formats,
    file_kind::{over_the_limit, without_gz},
    selection::{Entry, components, select},
};

const MAX_ZIP_ENTRIES: usize = 100_000;

fn damaged(error: impl std::error::Error) -> ReadError {
    ReadError::new(format!("it cannot be unpacked: {error}"))
}

/// Stops one byte past `room`.
fn unpack(packed: impl Read, room: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    packed.take(room as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}

pub fn gunzip(file: &InputFile, room: usize) -> Result<InputFile, ReadError> {
    let bytes = unpack(MultiGzDecoder::new(&file.bytes[..]), room)?;
    Ok(InputFile::new(without_gz(&file.name), bytes))
}

/// Counts the folders that all the paths start with. They are the folder that was packed, whose own name says nothing.
fn shared_folders(paths: &[Vec<&str>]) -> usize {
    let mut own = paths.iter().filter(|path| path.first() != Some(&"__MACOSX"));
    let Some((_, first)) = own.next().and_then(|path| path.split_last()) else { return 0 };
    own.fold(first.len(), |shared, path| {
        first.iter().zip(path).take(shared.min(path.len().saturating_sub(1))).take_while(|(a, b)| a == b).count()
    })
}

/// Gives the files of the map that a zip holds.
pub fn unzip(bytes: &[u8], mut room: usize, formats: Formats) -> Result<Vec<InputFile>, ReadError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MAX_ZIP_ENTRIES {
        return Err(over_limit(MAX_ZIP_ENTRIES, "files in a zip"));
    }
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index).map_err(damaged)?;
        if file.is_file() {
            files.push((String::from_utf8_lossy(file.name_raw()).into_owned(), index, file.size()));
        }
    }
    files.order();
    let paths: Vec<Vec<_>> = files.iter().map(|(name, ..)| components(name).collect()).collect();
    let top = shared_folders(&paths);
    let entry = |(path, (.., size)): (&Vec<&str>, &(String, usize, u64))| {
        let skipped = if path.first() == Some(&"__MACOSX") { 0 } else { top };
        Entry { path: path[skipped..].join("/"), size: *size }
    };
    let entries: Vec<_> = paths.iter().zip(&files).map(entry).collect();
    let mut read = |entry: usize, room| unpack(archive.by_index(files[entry].1).map_err(damaged)?, room);
    let chosen = select(&entries, formats, &mut |entry| read(entry, SNIFFED_BYTES).unwrap_or_default())?;
    let file = |entry: usize| {
        let bytes = read(entry, room)?;
        room = room.checked_sub(bytes.len()).ok_or_else(over_the_limit)?;
        Ok(InputFile::new(&files[entry].0, bytes))
    };
    chosen.into_iter().map(file).collect()
}
