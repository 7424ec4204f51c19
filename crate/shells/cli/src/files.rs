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
    save::{draft_folder, save, take_over_signals, uninterrupted},
};
use crate::{progress, report};

pub const MAP_HELP: &str = "The map: a file, a zip or a folder";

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
    if metadata.is_file() && metadata.len() >= InputFile::MIN_BYTES_LEFT {
        return InputFile::left_in(name, Arc::new(OnDisk::new(file)?));
    }
    let mut bytes = Vec::with_capacity(metadata.len().min(room) as usize);
    file.take(room).read_to_end(&mut bytes)?;
    Ok(InputFile::new(name, bytes))
}

/// Gives each file of one map with its name. The files of a folder are named by their paths within it.
fn named_paths(parts: &[&Path]) -> Result<Vec<(PathBuf, String)>> {
    let mut named: Vec<(PathBuf, String)> = Vec::new();
    for part in parts {
        for path in paths(part)? {
            let within = path.strip_prefix(part).ok().filter(|_| part.is_dir());
            let name = within.map_or_else(|| name_of(&path), |within| within.to_string_lossy().into_owned());
            if named.iter().all(|(other, _)| *other != path) {
                named.push((path, name));
            }
        }
    }
    // The last projector file holds, so one that the user names goes after one that only lies beside the map.
    if parts.len() > 1 {
        named.sort_by_key(|(path, _)| parts.contains(&path.as_path()));
    }
    Ok(named)
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Gives the path of an elevation model, after that of any file beside it that says how to read it.
pub fn elevation_paths(model: Option<&Path>) -> Vec<PathBuf> {
    let sidecar = model.map(|model| model.with_added_extension(&SIDECAR_SUFFIX[1..])).filter(|path| path.is_file());
    sidecar.into_iter().chain(model.map(Path::to_owned)).collect()
}

/// Divides what has been read with an elevation model into the map's own files and the model's.
pub fn split_elevation(files: &[InputFile]) -> (&[InputFile], &[InputFile]) {
    let has_sidecar =
        matches!(files, [.., sidecar, model] if sidecar.name == format!("{}{SIDECAR_SUFFIX}", model.name));
    files.split_at(files.len() - 1 - usize::from(has_sidecar))
}

pub fn read(map: &Path, elevation: Option<&Path>) -> Result<Vec<InputFile>> {
    read_parts(&[map], elevation)
}

/// Reads files, zips or folders that make one map together.
pub fn read_parts(parts: &[&Path], elevation: Option<&Path>) -> Result<Vec<InputFile>> {
    // One byte past the limit is enough to be refused.
    let (mut room, mut files) = (MAX_INPUT_BYTES as u64 + 1, Vec::new());
    let terrain = elevation_paths(elevation).into_iter().map(|path| (path.clone(), name_of(&path)));
    for (path, name) in named_paths(parts)?.into_iter().chain(terrain) {
        let file = read_file(&path, name, room).with_context(|| path.display().to_string())?;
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

/// Opens what has been read from `path`, which messages name.
pub fn open_files(files: Vec<InputFile>, path: &Path, is_draped: bool, warn: &dyn Fn(&str)) -> Result<Map> {
    open_variant(files, path, is_draped, Vec::new(), warn)
}

pub fn open_variant(
    files: Vec<InputFile>,
    path: &Path,
    is_draped: bool,
    variants: Vec<String>,
    warn: &dyn Fn(&str),
) -> Result<Map> {
    let heights = if is_draped { Heights::Terrain } else { Heights::Own };
    let map = progress::by_fraction("Reading", |report| Map::open(files, Options { heights, variants }, report));
    let map = map.with_context(|| path.display().to_string())?;
    if let Some(damage) = &map.damage {
        warn(&format!("{}: {damage}", path.display()));
    }
    Ok(map)
}

/// With an elevation model, the map is draped on it.
pub fn open(path: &Path, elevation: Option<&Path>) -> Result<Map> {
    open_files(read(path, elevation)?, path, elevation.is_some(), &report::warn)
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
