//! Reads the files that come with a request.

use std::{hint::black_box, io};

use roadlens_format::{InputFile, SNIFFED_BYTES};
use roadlens_input::{Entry, room_after};
use roadlens_network::read_snapshot;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_128;

use super::{Host, RequestError};
use crate::FORMATS;

const HASHED_AT_ONCE: usize = 4 << 20;

pub fn read_start(host: &dyn Host, index: usize, max_bytes: usize) -> io::Result<Vec<u8>> {
    let file = host.file(index)?;
    file.read(0..file.size().min(max_bytes as u64) as usize)
}

/// Gives the indices of a map's files among the entries, which stand for the host's files.
pub fn select(entries: &[Entry], host: &dyn Host) -> Result<Vec<usize>, RequestError> {
    let mut sniff = |index| read_start(host, index, SNIFFED_BYTES).unwrap_or_default();
    Ok(roadlens_input::select(entries, FORMATS, &mut sniff)?)
}

/// Gives the indices of one map's files.
fn choose(host: &dyn Host) -> Result<Vec<usize>, RequestError> {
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
    Ok(chosen)
}

/// Reads one map's files, and gives the names of the others. Among those may be a point cloud of gigabytes.
pub fn read_map_files(host: &dyn Host) -> Result<(Vec<InputFile>, Vec<String>), RequestError> {
    let mut names: Vec<_> = host.files().into_iter().map(|entry| Some(entry.path)).collect();
    let mut files = Vec::new();
    for index in choose(host)? {
        let file = InputFile::left_in(names[index].take().unwrap_or_default(), host.file(index)?)?;
        files.push(if (file.size() as u64) < InputFile::MIN_BYTES_LEFT { file.whole()? } else { file });
    }
    Ok((files, names.into_iter().flatten().collect()))
}

/// Reading needs at least as much memory as its files, and wasm memory grows far quicker in one step than in thousands.
pub fn grow_memory(bytes: usize) {
    drop(black_box(Vec::<u8>::with_capacity(bytes)));
}

/// Reads the request's one file, which another module has written.
pub fn read_sent<T: DeserializeOwned>(host: &dyn Host) -> Result<T, RequestError> {
    Ok(read_snapshot(&*host.file(0)?)?)
}

pub fn fingerprint(host: &dyn Host) -> Result<String, RequestError> {
    let (entries, mut hashes) = (host.files(), Vec::new());
    for index in choose(host)? {
        let (file, size) = (host.file(index)?, entries[index].size as usize);
        hashes.extend(XxHash3_128::oneshot(entries[index].path.as_bytes()).to_le_bytes());
        for start in (0..size).step_by(HASHED_AT_ONCE) {
            hashes.extend(XxHash3_128::oneshot(&file.read(start..size.min(start + HASHED_AT_ONCE))?).to_le_bytes());
        }
    }
    Ok(format!("{:032x}", XxHash3_128::oneshot(&hashes)))
}
