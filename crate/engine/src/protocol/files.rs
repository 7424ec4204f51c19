//! Reads the files that come with a request.

use std::{hint::black_box, io};

use roadlens_format::{InputFile, SNIFFED_BYTES};
use roadlens_input::{Entry, room_after};
use roadlens_network::read_snapshot;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_128;

use super::{Host, RequestError};
use crate::FORMATS;

/// A smaller map keeps its text in memory, and so can be inspected even after its file has changed.
const MIN_BYTES_LEFT_IN_FILE: usize = 64 << 20;

pub fn read_start(host: &dyn Host, index: usize, max_bytes: usize) -> io::Result<Vec<u8>> {
    let file = host.file(index)?;
    file.read(0..file.size().min(max_bytes as u64) as usize)
}

/// Gives the indices of a map's files among the entries, which stand for the host's files.
pub fn select(entries: &[Entry], host: &dyn Host) -> Result<Vec<usize>, RequestError> {
    let mut sniff = |index| read_start(host, index, SNIFFED_BYTES).unwrap_or_default();
    Ok(roadlens_input::select(entries, FORMATS, &mut sniff)?)
}

/// Reads one map's files, and gives the names of the others. Among those may be a point cloud of gigabytes.
pub fn read_map_files(host: &dyn Host) -> Result<(Vec<InputFile>, Vec<String>), RequestError> {
    let entries = host.files();
    // A file that the user has chosen is refused for its size, and not passed over.
    let without_sizes: Vec<_> = entries.iter().map(|entry| Entry { path: entry.path.clone(), size: 0 }).collect();
    let mut chosen = if entries.len() > 1 { select(&without_sizes, host)? } else { Vec::new() };
    // Without a map all are read, so that they are refused by name.
    if chosen.is_empty() {
        chosen.extend(0..entries.len());
    }
    let bytes = usize::try_from(chosen.iter().map(|index| entries[*index].size).sum::<u64>()).unwrap_or(usize::MAX);
    room_after(bytes)?;
    // Reading needs at least this much, and wasm memory grows far quicker in one step than in thousands.
    drop(black_box(Vec::<u8>::with_capacity(2 * bytes)));
    let mut names: Vec<_> = entries.into_iter().map(|entry| Some(entry.path)).collect();
    let mut files = Vec::new();
    for index in chosen {
        let (name, bytes) = (names[index].take().unwrap_or_default(), read_start(host, index, usize::MAX)?);
        let stored = (bytes.len() >= MIN_BYTES_LEFT_IN_FILE).then(|| host.file(index)).transpose()?;
        files.push(InputFile { name, bytes, stored });
    }
    Ok((files, names.into_iter().flatten().collect()))
}

/// Reads the request's one file, which another module has written.
pub fn read_sent<T: DeserializeOwned>(host: &dyn Host) -> Result<T, RequestError> {
    Ok(read_snapshot(&*host.file(0)?)?)
}

/// Hashes the files' names and contents.
pub fn fingerprint(files: &[InputFile]) -> String {
    let parts = files.iter().flat_map(|file| [file.name.as_bytes(), &file.bytes]);
    let hashes: Vec<_> = parts.flat_map(|part| XxHash3_128::oneshot(part).to_le_bytes()).collect();
    format!("{:032x}", XxHash3_128::oneshot(&hashes))
}
