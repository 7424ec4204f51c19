//! Finds the files of one map among all that a folder or a zip holds. The command, zips and the app all ask here.

use std::{collections::HashSet, io::Read};

use flate2::read::MultiGzDecoder;
use roadlens_geo::ElevationModel;
use roadlens_source::{Findings, MAX_INPUT_BYTES, ReadError, Source, root_name};

use super::{IS_FULL, PROJECTOR_FILE, SIDECAR_SUFFIX, is_gzip, stem_and_extension, without_gz};

/// How much of a file's start the selection needs. It has room for a licence before the root element.
pub const SNIFFED_BYTES: usize = 16_000;
/// A folder with one of these names, or a file whose name ends in one, is a backup.
const BACKUP_WORDS: [&str; 7] = ["bak", "backup", "backups", "checkpoint", "copy", "old", "orig"];

/// A file in a folder or a zip.
pub struct Entry {
    /// From the top of the folder, with slashes or backslashes.
    pub path: String,
    pub size: u64,
}

/// Whether a file or a folder with this name is never looked at.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.eq_ignore_ascii_case("__MACOSX")
}

pub(super) fn components(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|part| !["", "."].contains(part))
}

/// How surely a file's name says that it is a map, from the surest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Named,
    Unnamed,
    Archive,
}

struct Candidate<'a> {
    index: usize,
    entry: &'a Entry,
    folder: Vec<&'a str>,
    stem: String,
    extension: String,
    is_backup: bool,
}

impl<'a> Candidate<'a> {
    fn new(index: usize, entry: &'a Entry) -> Option<Self> {
        let mut folder: Vec<_> = components(&entry.path).collect();
        if folder.iter().any(|name| is_hidden(name)) {
            return None;
        }
        let (stem, extension) = stem_and_extension(without_gz(folder.pop().unwrap_or_default()));
        let is_backup = folder.iter().copied().chain([extension.as_str()]).any(is_backup_word);
        Some(Self { index, entry, folder, is_backup: is_backup || extension.ends_with(['~', '#']), stem, extension })
    }

    fn has_extension(&self, extensions: &[&str]) -> bool {
        extensions.contains(&self.extension.as_str())
    }

    fn is_table(&self) -> bool {
        self.extension == "csv"
    }

    /// Nothing for what is no map, whatever it holds.
    fn rank(&self) -> Option<Rank> {
        match self.extension.as_str() {
            "xodr" | "xodrz" | "osm" | "xml" => Some(Rank::Named),
            "csv" => (self.stem == "point").then_some(Rank::Named),
            "zip" => Some(Rank::Archive),
            "yaml" | "yml" | "tif" | "tiff" => None,
            _ => Some(Rank::Unnamed),
        }
    }

    /// The stem of the file that its name calls it a backup of, as `map` for `map_old` and `map - Copy`.
    fn original_stem(&self) -> Option<&str> {
        let is_separator = |character: char| !character.is_alphanumeric();
        let (rest, word) = self.stem.trim_end_matches(is_separator).rsplit_once(is_separator)?;
        is_backup_word(word).then(|| rest.trim_end_matches(is_separator))
    }

    /// In steps up and down between folders.
    fn distance(&self, other: &Self) -> usize {
        let shared = self.folder.iter().zip(&other.folder).take_while(|(a, b)| a == b).count();
        self.folder.len() + other.folder.len() - 2 * shared
    }
}

fn is_backup_word(word: &str) -> bool {
    BACKUP_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// Whether the start of a file is that of an XML map.
fn starts_as_map(mut start: Vec<u8>) -> bool {
    if is_gzip(&start) {
        // The core engine cannot look inside, and leaves the file to the full one.
        if !IS_FULL {
            return true;
        }
        let packed = std::mem::take(&mut start);
        // The stream is cut short, so reading it fails after the part that is needed.
        _ = MultiGzDecoder::new(&packed[..]).take(SNIFFED_BYTES as u64).read_to_end(&mut start);
    }
    let mut source = Source::default();
    source.add("", start, &Findings::default());
    root_name(source.text()).is_some_and(|root| ["OpenDRIVE", "osm"].iter().any(|name| root.eq_ignore_ascii_case(name)))
}

/// The maps that are nearest to the top. A Vector Map stands for itself by its `point.csv`.
fn topmost_maps<'a>(all: &'a [Candidate], start: &mut dyn FnMut(usize) -> Vec<u8>) -> Vec<&'a Candidate<'a>> {
    let names: HashSet<_> = all.iter().map(|file| (&file.folder, file.stem.as_str(), &file.extension)).collect();
    let order = |file: &'a Candidate| {
        let has_original =
            file.original_stem().is_some_and(|stem| names.contains(&(&file.folder, stem, &file.extension)));
        Some(((file.is_backup || has_original, file.rank()?, file.folder.len(), file.is_table()), file))
    };
    let mut ordered: Vec<_> = all.iter().filter_map(order).collect();
    ordered.sort_by_key(|(order, _)| *order);
    let mut is_map = |file: &&Candidate| {
        file.has_extension(&["xodr", "xodrz", "osm", "csv", "zip"]) || starts_as_map(start(file.index))
    };
    let groups = ordered.chunk_by(|a, b| a.0 == b.0);
    let mut maps = groups.map(|group| group.iter().map(|(_, file)| *file).filter(&mut is_map).collect::<Vec<_>>());
    maps.find(|maps| !maps.is_empty()).unwrap_or_default()
}

/// Those that may add to a map: they are no backups, and do not lie beside another map.
fn companions<'a>(all: &'a [Candidate], map: &Candidate) -> Vec<&'a Candidate<'a>> {
    let is_other_map = |file: &&Candidate| file.has_extension(&["xodr", "xodrz", "osm"]) && file.folder != map.folder;
    let taken: HashSet<_> = all.iter().filter(is_other_map).map(|file| &file.folder).collect();
    let is_current = |file: &Candidate| file.folder == map.folder || !file.is_backup;
    all.iter().filter(|file| is_current(file) && !taken.contains(&file.folder)).collect()
}

fn projector<'a>(companions: &[&'a Candidate], map: &Candidate) -> Result<Option<&'a Candidate<'a>>, ReadError> {
    if map.is_table() || map.has_extension(&["xodr", "xodrz"]) {
        return Ok(None);
    }
    let is_projector = |file: &&Candidate| {
        file.has_extension(&["yaml", "yml"]) && file.stem.contains("projector") && file.original_stem().is_none()
    };
    let order = |file: &Candidate| {
        let is_exact = format!("{}.{}", file.stem, file.extension) == PROJECTOR_FILE;
        (file.distance(map), !is_exact, !file.stem.starts_with(&map.stem))
    };
    let mut projectors: Vec<_> = companions.iter().copied().filter(is_projector).collect();
    projectors.sort_by_key(|file| order(file));
    match projectors[..] {
        [first, second, ..] if order(first) == order(second) => Err(ReadError::new(format!(
            "{} and {} are two projector files; keep one beside the map, as {PROJECTOR_FILE}",
            first.entry.path, second.entry.path
        ))),
        _ => Ok(projectors.first().copied()),
    }
}

/// The indices of the map's files, and then of its projector file and its elevation model. There are none where there
/// is no map. `start` gives the first [`SNIFFED_BYTES`] of an entry, and is asked only where a name does not decide.
///
/// Of maps that rank alike it gives two, so that reading them names both. Of elevation models that do, the last holds.
pub fn select(entries: &[Entry], start: &mut dyn FnMut(usize) -> Vec<u8>) -> Result<Vec<usize>, ReadError> {
    let all: Vec<_> = entries.iter().enumerate().filter_map(|(index, entry)| Candidate::new(index, entry)).collect();
    let mut maps = topmost_maps(&all, start);
    let Some(&map) = maps.first() else { return Ok(Vec::new()) };
    if map.rank() != Some(Rank::Archive) {
        maps.truncate(2);
    }
    let is_beside = |file: &&Candidate| file.is_table() && maps.iter().any(|map| map.folder == file.folder);
    let mut chosen = if map.is_table() { all.iter().filter(is_beside).collect() } else { maps };
    let companions = companions(&all, map);
    chosen.extend(projector(&companions, map)?);
    let room = chosen.iter().fold(MAX_INPUT_BYTES as u64, |room, file| room.saturating_sub(file.entry.size));
    let models = companions.into_iter().rev().filter(|file| file.has_extension(&["tif", "tiff"]));
    let mut models: Vec<_> = models.filter(|file| file.entry.size <= room).collect();
    models.sort_by_key(|file| (file.original_stem().is_some(), file.distance(map)));
    // One that is no TIFF is taken for want of another, so that reading says why there is no ground.
    let is_tiff = |start: Vec<u8>| is_gzip(&start) || ElevationModel::recognises(&start);
    if let Some(model) = models.iter().find(|file| is_tiff(start(file.index))).or(models.first()) {
        let sidecar = format!("{}{SIDECAR_SUFFIX}", model.entry.path);
        chosen
            .extend(all.iter().find(|file| file.entry.path.eq_ignore_ascii_case(&sidecar)).into_iter().chain([*model]));
    }
    Ok(chosen.iter().map(|file| file.index).collect())
}
