//! Finds the files of one map among all that a folder or a zip holds. The command, zips and the app all ask here.

use std::{
    collections::{HashMap, HashSet},
    io::Read,
};

use flate2::read::MultiGzDecoder;
use roadlens_format::{FileLayout, FormatDescription, InputFile, SNIFFED_BYTES, stem_and_extension};
use roadlens_geo::ElevationModel;
use roadlens_geometry::SharedSort;
use roadlens_source::{MAX_INPUT_BYTES, ReadError};

use crate::{
    Formats,
    file_kind::{PROJECTOR_FILE, SIDECAR_SUFFIX, TIFF_EXTENSIONS, YAML_EXTENSIONS, is_gzip, is_sidecar, without_gz},
};

/// A folder with one of these names, or a file whose name ends in one, is a backup.
const BACKUP_WORDS: [&str; 7] = ["bak", "backup", "backups", "checkpoint", "copy", "old", "orig"];

/// A file in a folder or a zip.
pub struct Entry {
    /// The path starts at the top of the folder, and has slashes or backslashes.
    pub path: String,
    pub size: u64,
}

/// A hidden file or folder is never looked at.
pub fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.eq_ignore_ascii_case("__MACOSX")
}

pub(crate) fn components(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|part| !["", "."].contains(part))
}

/// How surely a file's name says that it is a map, from the surest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Named,
    Unnamed,
    /// The file was made from a map, and has less than that.
    Derived,
    Archive,
}

struct Candidate<'a> {
    index: usize,
    entry: &'a Entry,
    folder: Vec<&'a str>,
    stem: String,
    extension: String,
    is_backup: bool,
    /// The extension or the whole name is of this format.
    format: Option<&'static FormatDescription>,
    /// Of the names that its format has for one map, earlier ones are preferred.
    place: Option<[usize; 2]>,
}

impl<'a> Candidate<'a> {
    fn new(index: usize, entry: &'a Entry, formats: Formats) -> Option<Self> {
        let mut folder: Vec<_> = components(&entry.path).collect();
        if folder.iter().any(|name| is_hidden(name)) {
            return None;
        }
        let (stem, extension) = stem_and_extension(without_gz(folder.pop().unwrap_or_default()));
        let is_backup = folder.iter().copied().chain([extension.as_str()]).any(is_backup_word);
        let is_backup = is_backup || extension.ends_with(['~', '#']);
        let mut descriptions = formats.iter().map(|format| format.description());
        let format = descriptions.find(|it| {
            it.extensions().contains(&extension.as_str())
                || it.has_tables_with(&extension)
                || it.place_of_name(&stem, &extension).is_some()
        });
        let place = format.and_then(|it| it.place_of_name(&stem, &extension));
        Some(Self { index, entry, folder, stem, extension, is_backup, format, place })
    }

    fn has_extension(&self, extensions: &[&str]) -> bool {
        extensions.contains(&self.extension.as_str())
    }

    fn is_table(&self) -> bool {
        self.format.is_some_and(|format| format.has_tables_with(&self.extension))
    }

    /// Tells whether its name alone says that it is a map of one file.
    fn is_named_map(&self) -> bool {
        self.format.is_some() && !self.is_table()
    }

    /// A file that is no map, whatever it holds, has no rank.
    fn rank(&self) -> Option<Rank> {
        match self.format.map(|format| format.files) {
            Some(FileLayout::Tables { main_stem, .. }) => (self.stem == main_stem).then_some(Rank::Named),
            Some(FileLayout::Named { main_stem, .. }) if self.stem != main_stem => Some(Rank::Derived),
            Some(FileLayout::Single { .. } | FileLayout::Named { .. }) => Some(Rank::Named),
            None if self.extension == "xml" => Some(Rank::Named),
            None if self.extension == "zip" => Some(Rank::Archive),
            None if self.has_extension(&YAML_EXTENSIONS) || self.has_extension(&TIFF_EXTENSIONS) => None,
            None => Some(Rank::Unnamed),
        }
    }

    /// Gives the stem of the file that its name calls it a backup of, as `map` for `map_old` and `map - Copy`.
    fn original_stem(&self) -> Option<&str> {
        let is_separator = |character: char| !character.is_alphanumeric();
        let (rest, word) = self.stem.trim_end_matches(is_separator).rsplit_once(is_separator)?;
        is_backup_word(word).then(|| rest.trim_end_matches(is_separator))
    }

    /// Counts the steps up and down between the two folders.
    fn distance(&self, other: &Self) -> usize {
        let shared = self.folder.iter().zip(&other.folder).take_while(|(a, b)| a == b).count();
        self.folder.len() + other.folder.len() - 2 * shared
    }
}

fn is_backup_word(word: &str) -> bool {
    BACKUP_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known))
}

fn starts_as_map(file: &Candidate, mut start: Vec<u8>, formats: Formats) -> bool {
    if is_gzip(&start) {
        let packed = std::mem::take(&mut start);
        // The stream is cut short, so reading it fails after the part that is needed.
        _ = MultiGzDecoder::new(&packed[..]).take(SNIFFED_BYTES as u64).read_to_end(&mut start);
    }
    let start = InputFile::new(without_gz(&file.entry.path), start);
    formats.iter().any(|format| format.recognises(&start))
}

/// Gives the maps that are nearest to the top. The main table stands for a map of tables.
fn topmost_maps<'a>(
    all: &'a [Candidate],
    formats: Formats,
    start: &mut dyn FnMut(usize) -> Vec<u8>,
) -> Vec<&'a Candidate<'a>> {
    let names: HashSet<_> = all.iter().map(|file| (&file.folder, file.stem.as_str(), &file.extension)).collect();
    let mut preferred = HashMap::new();
    for (file, place) in all.iter().filter_map(|file| Some((file, file.place?))) {
        preferred.entry(&file.folder).and_modify(|best| *best = place.min(*best)).or_insert(place);
    }
    let order = |file: &'a Candidate| {
        if file.place.is_some_and(|place| place > preferred[&file.folder]) {
            return None;
        }
        let has_original =
            file.original_stem().is_some_and(|stem| names.contains(&(&file.folder, stem, &file.extension)));
        Some(((file.is_backup || has_original, file.rank()?, file.folder.len(), file.is_table()), file))
    };
    let mut ordered: Vec<_> = all.iter().filter_map(order).collect();
    ordered.order_by_key(|(order, _)| *order);
    let mut is_map = |file: &&Candidate| {
        file.format.is_some() || file.extension == "zip" || starts_as_map(file, start(file.index), formats)
    };
    let groups = ordered.chunk_by(|a, b| a.0 == b.0);
    let mut maps = groups.map(|group| group.iter().map(|(_, file)| *file).filter(&mut is_map).collect::<Vec<_>>());
    maps.find(|maps| !maps.is_empty()).unwrap_or_default()
}

/// Gives the files that may add to a map: they are no backups, and do not lie beside another map.
fn companions<'a>(all: &'a [Candidate], map: &Candidate) -> Vec<&'a Candidate<'a>> {
    let is_other_map = |file: &&Candidate| file.is_named_map() && file.folder != map.folder;
    let taken: HashSet<_> = all.iter().filter(is_other_map).map(|file| &file.folder).collect();
    let is_current = |file: &Candidate| file.folder == map.folder || !file.is_backup;
    all.iter().filter(|file| is_current(file) && !taken.contains(&file.folder)).collect()
}

fn projector<'a>(companions: &[&'a Candidate], map: &Candidate) -> Result<Option<&'a Candidate<'a>>, ReadError> {
    if map.format.is_some_and(|format| !format.capabilities.takes_projector) {
        return Ok(None);
    }
    let is_projector = |file: &&Candidate| {
        file.has_extension(&YAML_EXTENSIONS) && file.stem.contains("projector") && file.original_stem().is_none()
    };
    let order = |file: &Candidate| {
        let is_exact = format!("{}.{}", file.stem, file.extension) == PROJECTOR_FILE;
        (file.distance(map), !is_exact, !file.stem.starts_with(&map.stem))
    };
    let mut projectors: Vec<_> = companions.iter().copied().filter(is_projector).collect();
    projectors.order_by_key(|file| order(file));
    match projectors[..] {
        [first, second, ..] if order(first) == order(second) => Err(ReadError::new(format!(
            "{} and {} are two projector files; keep one beside the map, as {PROJECTOR_FILE}",
            first.entry.path, second.entry.path
        ))),
        _ => Ok(projectors.first().copied()),
    }
}

/// Gives the indices of the map's files, and then of its projector file and its elevation model. There are none where there
/// is no map. `start` gives the first [`SNIFFED_BYTES`] of an entry, and is asked only where a name does not decide.
///
/// Of maps that rank alike it gives two, so that reading them names both. Of elevation models that do, the last holds.
pub fn select(
    entries: &[Entry],
    formats: Formats,
    start: &mut dyn FnMut(usize) -> Vec<u8>,
) -> Result<Vec<usize>, ReadError> {
    let all: Vec<_> =
        entries.iter().enumerate().filter_map(|(index, entry)| Candidate::new(index, entry, formats)).collect();
    let mut maps = topmost_maps(&all, formats, start);
    let Some(&map) = maps.first() else { return Ok(Vec::new()) };
    if map.rank() != Some(Rank::Archive) {
        maps.truncate(2);
    }
    let is_beside = |file: &&Candidate| file.is_table() && maps.iter().any(|map| map.folder == file.folder);
    let mut chosen = if map.is_table() { all.iter().filter(is_beside).collect() } else { maps };
    let companions = companions(&all, map);
    chosen.extend(projector(&companions, map)?);
    let room = chosen.iter().fold(MAX_INPUT_BYTES as u64, |room, file| room.saturating_sub(file.entry.size));
    let models = companions.into_iter().rev().filter(|file| file.has_extension(&TIFF_EXTENSIONS));
    let mut models: Vec<_> = models.filter(|file| file.entry.size <= room).collect();
    models.order_by_key(|file| (file.original_stem().is_some(), file.distance(map)));
    // One that is no TIFF is taken for want of another, so that reading says why there is no ground.
    let is_tiff = |start: Vec<u8>| is_gzip(&start) || ElevationModel::recognises(&start);
    if let Some(model) = models.iter().find(|file| is_tiff(start(file.index))).or(models.first()) {
        let sidecar = format!("{}{SIDECAR_SUFFIX}", model.entry.path);
        chosen
            .extend(all.iter().find(|file| file.entry.path.eq_ignore_ascii_case(&sidecar)).into_iter().chain([*model]));
    }
    Ok(chosen.iter().map(|file| file.index).collect())
}

/// Says why a map does not use a companion file that lies beside it. There is no reason for any other file.
pub fn why_passed_over(name: &str, format: &FormatDescription, formats: Formats) -> Option<String> {
    let extension = stem_and_extension(name).1;
    let reason = match extension.as_str() {
        _ if is_sidecar(name) => "the elevation model that it belongs to is not there".into(),
        extension if TIFF_EXTENSIONS.contains(&extension) => "a map takes one elevation model".into(),
        extension if !YAML_EXTENSIONS.contains(&extension) => return None,
        _ if format.capabilities.takes_projector => {
            r#"a map takes one projector file, with "projector" in its name"#.into()
        }
        _ => {
            let taking = formats.iter().map(|format| format.description()).filter(|it| it.capabilities.takes_projector);
            format!("only {} takes a projector file", taking.map(|it| it.noun).collect::<Vec<_>>().join(" or "))
        }
    };
    Some(format!("{name} is not used: {reason}."))
}
