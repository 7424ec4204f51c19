//! Finds a map's files in a folder and its subfolders.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::Result;
use roadlens_engine::FORMATS;
use roadlens_format::SNIFFED_BYTES;
use roadlens_input::{Entry, is_cloud_of_folder, is_hidden, select};
use walkdir::{DirEntry, WalkDir};

/// Subfolders that cannot be read, links to nothing and links that lead in a circle are passed over.
fn all_files(folder: &Path) -> Vec<DirEntry> {
    let mut linked = HashSet::new();
    let is_wanted = |entry: &DirEntry| {
        let is_link_to_folder = entry.path_is_symlink() && entry.file_type().is_dir();
        // Each linked folder is entered once, since links to links can multiply the ways to it.
        entry.depth() == 0
            || (!is_hidden(&entry.file_name().to_string_lossy())
                && (!is_link_to_folder || linked.insert(entry.path().canonicalize().ok())))
    };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted);
    entries.flatten().filter(|entry| entry.file_type().is_file()).collect()
}

fn start_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(SNIFFED_BYTES as u64).read_to_end(&mut start)?;
    Ok(start)
}

pub fn clouds(folder: &Path) -> Vec<PathBuf> {
    let is_cloud = |path: &PathBuf| {
        path.strip_prefix(folder).is_ok_and(|inner| is_cloud_of_folder(&inner.to_string_lossy(), true))
    };
    all_files(folder).into_iter().map(DirEntry::into_path).filter(is_cloud).collect()
}

pub fn map_files(folder: &Path) -> Result<Vec<PathBuf>> {
    // The folder itself must be readable.
    folder.read_dir()?;
    let entry = |file: DirEntry| {
        let path = file.path().strip_prefix(folder).ok()?.to_string_lossy().into_owned();
        Some((Entry { path, size: file.metadata().ok()?.len() }, file.into_path()))
    };
    let mut files: Vec<_> = all_files(folder).into_iter().filter_map(entry).collect();
    // The order is that of a zip.
    files.sort_by(|a, b| a.0.path.cmp(&b.0.path));
    let (entries, paths): (Vec<_>, Vec<_>) = files.into_iter().unzip();
    let chosen = select(&entries, FORMATS, &mut |index| start_of(&paths[index]).unwrap_or_default())?;
    // A link and the file that it leads to are one map.
    let mut seen = HashSet::new();
    let chosen = chosen.into_iter().map(|index| paths[index].clone());
    Ok(chosen.filter(|path| seen.insert(path.canonicalize().unwrap_or(path.clone()))).collect())
}
