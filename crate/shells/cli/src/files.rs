//! Reading maps from disk, and writing results there.

mod folder;
mod on_disk;
mod save;

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail, ensure};
use roadlens_engine::{Map, Options};
use roadlens_format::InputFile;
use roadlens_input::{PROJECTOR_FILE, SIDECAR_SUFFIX};
use roadlens_source::MAX_INPUT_BYTES;
use roadlens_terrain::Heights;
use roadlens_tracks::embedded_map;

use self::on_disk::OnDisk;
pub use self::{
    folder::clouds,
    save::{draft_folder, save, uninterrupted},
};
use crate::report;

/// A smaller file is read at once.
const MIN_BYTES_LEFT_ON_DISK: u64 = 8_000_000;

/// Gives the paths of the files that belong to a map, a zip or a folder.
pub fn paths(path: &Path) -> Result<Vec<PathBuf>> {
    if path.is_dir() {
        return folder::map_files(path).with_context(|| path.display().to_string());
    }
    let projector = Some(path.with_file_name(PROJECTOR_FILE)).filter(|projector| projector.is_file());
    Ok([path.to_owned()].into_iter().chain(projector).collect())
}

fn is_mcap(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(8).read_to_end(&mut start)?;
    Ok(roadlens_tracks::is_mcap(&start))
}

fn read_file(path: &Path, name: String, room: u64) -> io::Result<InputFile> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_file() && is_mcap(path)? {
        let text =
            embedded_map(file).ok_or_else(|| io::Error::other("it is a recording, and holds no OpenDRIVE map"))?;
        return Ok(InputFile::new(name, text));
    }
    if metadata.is_file() && metadata.len() >= MIN_BYTES_LEFT_ON_DISK {
        return InputFile::left_in(name, Arc::new(OnDisk::new(file)?));
    }
    let mut bytes = Vec::with_capacity(metadata.len().min(room) as usize);
    file.take(room).read_to_end(&mut bytes)?;
    Ok(InputFile::new(name, bytes))
}

/// The files of a folder are named by their paths within it.
pub fn read(map: &Path, elevation: Option<&Path>) -> Result<Vec<InputFile>> {
    let (paths, mut files) = (paths(map)?, Vec::new());
    // One byte past the limit is enough to be refused.
    let mut room = MAX_INPUT_BYTES as u64 + 1;
    let sidecar = elevation.map(|model| model.with_added_extension(&SIDECAR_SUFFIX[1..])).filter(|path| path.is_file());
    for path in paths.iter().chain(&sidecar).map(AsRef::as_ref).chain(elevation) {
        let within = path.strip_prefix(map).ok().filter(|_| map.is_dir()).map(Path::as_os_str);
        let name = within.or(path.file_name()).unwrap_or_default().to_string_lossy().into_owned();
        let file = read_file(path, name, room).with_context(|| path.display().to_string())?;
        room = room.saturating_sub(file.size() as u64);
        files.push(file);
    }
    if let (Some(path), Some(model)) = (elevation, files.last()) {
        if let Some(fault) = roadlens_input::lfs_fault(model) {
            bail!(fault);
        }
        ensure!(roadlens_geo::ElevationModel::recognises(&model.bytes), "{}: it is not a GeoTIFF", path.display());
    }
    Ok(files)
}

/// With an elevation model, the map is draped on it.
pub fn open(path: &Path, elevation: Option<&Path>) -> Result<Map> {
    open_with_variants(path, elevation, Vec::new())
}

pub fn open_with_variants(path: &Path, elevation: Option<&Path>, variants: Vec<String>) -> Result<Map> {
    let files = read(path, elevation)?;
    let heights = if elevation.is_some() { Heights::Terrain } else { Heights::Own };
    let map = Map::open(files, Options { heights, variants }, &|_| ()).with_context(|| path.display().to_string())?;
    if let Some(damage) = &map.damage {
        report::warn(&format!("{}: {damage}", path.display()));
    }
    Ok(map)
}

pub fn ensure_extension(output: &Path, extension: &str) -> Result<()> {
    ensure!(
        output.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)),
        "{} must end in .{extension}",
        output.display()
    );
    Ok(())
}

pub fn ensure_apart(input: &Path, output: &Path) -> Result<()> {
    let own: Vec<_> = paths(input)?.iter().filter_map(|path| path.canonicalize().ok()).collect();
    ensure!(
        !output.canonicalize().is_ok_and(|output| own.contains(&output)),
        "{} is the map itself; choose another file",
        output.display()
    );
    Ok(())
}
