//! Sorts the files of one map by what they are, and chooses the format that reads them.

use roadlens_format::{FileLayout, Format, InputFile, MapFiles, stem_and_extension};
use roadlens_geo::ElevationModel;
use roadlens_source::{Findings, MAX_INPUT_BYTES, ReadError, Severity, Span, over_limit, rules};

use crate::{
    Formats, archive,
    file_kind::{
        SIDECAR_SUFFIX, TIFF_EXTENSIONS, YAML_EXTENSIONS, is_companion, is_gzip, is_sidecar, is_zip, lfs_fault,
        over_the_limit,
    },
};

/// A zip can hold others, and even itself.
const MAX_ZIPS: usize = 8;

pub struct ElevationFiles {
    pub model: InputFile,
    pub sidecar: Option<InputFile>,
}

impl ElevationFiles {
    /// The model comes last.
    pub fn into_files(self) -> impl Iterator<Item = InputFile> {
        self.sidecar.into_iter().chain([self.model])
    }
}

pub struct Inputs {
    formats: Formats,
    pub documents: Vec<InputFile>,
    tables: Vec<InputFile>,
    pub projector: Option<InputFile>,
    elevation: Option<InputFile>,
    sidecars: Vec<InputFile>,
    /// The map opens without these files, each for a reason.
    left_out: Vec<(Severity, String)>,
}

impl Inputs {
    /// Of several projectors or elevation models, the last one holds.
    pub fn sort(files: Vec<InputFile>, formats: Formats) -> Result<Self, ReadError> {
        let (documents, tables, projector, elevation, sidecars, left_out) = Default::default();
        let mut inputs = Self { formats, documents, tables, projector, elevation, sidecars, left_out };
        let (mut zips, mut room) = (0, MAX_INPUT_BYTES);
        files.into_iter().try_for_each(|file| inputs.unpack(file, &mut zips, &mut room))?;
        inputs.keep_preferred();
        Ok(inputs)
    }

    /// Keeps the preferred one of the files that hold one map under its format's names, and any other map.
    fn keep_preferred(&mut self) {
        let formats = self.formats;
        let place = |file: &InputFile| {
            let (stem, extension) = stem_and_extension(&file.name);
            formats.iter().find_map(|format| format.description().place_of_name(&stem, &extension))
        };
        if let Some(best) = self.documents.iter().filter_map(place).min() {
            let is_map = |file: &InputFile| formats.iter().any(|format| format.recognises(file));
            self.documents.retain(|file| place(file).map_or_else(|| is_map(file), |own| own == best));
        }
    }

    fn unpack(&mut self, file: InputFile, zips: &mut usize, room: &mut usize) -> Result<(), ReadError> {
        room.checked_sub(file.size()).ok_or_else(over_the_limit)?;
        // Only a map's own XML can be read piece by piece.
        let is_map = file.stored.is_some() && self.formats.iter().any(|format| format.recognises(&file));
        let file = if is_map && self.table_format(&file.name).is_none() && !is_companion(&file) {
            file
        } else {
            file.whole()?
        };
        if is_zip(&file.bytes) {
            *zips += 1;
            if *zips > MAX_ZIPS {
                return Err(over_limit(MAX_ZIPS, "zips"));
            }
            let files = archive::unzip(&file.bytes, *room, self.formats)?;
            drop(file);
            return files.into_iter().try_for_each(|file| self.unpack(file, zips, room));
        }
        let file = if is_gzip(&file.bytes) { archive::gunzip(&file, *room)? } else { file };
        *room = room.checked_sub(file.size()).ok_or_else(over_the_limit)?;
        self.add(file)
    }

    fn table_format(&self, name: &str) -> Option<&'static dyn Format> {
        let extension = stem_and_extension(name).1;
        self.formats.iter().copied().find(|format| format.description().has_tables_with(&extension))
    }

    fn add(&mut self, file: InputFile) -> Result<(), ReadError> {
        let (stem, extension) = stem_and_extension(&file.name);
        let [is_tiff, is_yaml] = [TIFF_EXTENSIONS, YAML_EXTENSIONS].map(|known| known.contains(&extension.as_str()));
        let layout = self.table_format(&file.name).map(|format| format.description().files);
        let is_further_table = matches!(layout, Some(FileLayout::Tables { main_stem, .. }) if main_stem != stem);
        match lfs_fault(&file) {
            _ if ElevationModel::recognises(&file.bytes) => self.elevation = Some(file),
            fault if is_tiff => {
                self.left_out.push((Severity::Warning, fault.unwrap_or(format!("{} is not a TIFF", file.name))));
            }
            // Without these the map may lie elsewhere or mean something else.
            Some(fault) if is_yaml || is_further_table => self.left_out.push((Severity::Error, fault)),
            Some(fault) => return Err(ReadError::new(fault)),
            None if is_sidecar(&file.name) => self.sidecars.push(file),
            None if is_yaml => self.projector = Some(file),
            None if layout.is_some() => self.tables.push(file),
            None => self.documents.push(file),
        }
        Ok(())
    }

    pub fn take_elevation(&mut self) -> Option<ElevationFiles> {
        let model = self.elevation.take()?;
        let name = format!("{}{SIDECAR_SUFFIX}", model.name);
        Some(ElevationFiles {
            sidecar: self.sidecars.drain(..).rfind(|file| file.name.eq_ignore_ascii_case(&name)),
            model,
        })
    }

    /// Gives a sentence on each file that is left out.
    pub fn left_out(&self) -> impl Iterator<Item = String> {
        self.left_out.iter().map(|(_, cause)| format!("{cause}. It is left out."))
    }

    /// Gives the format and what it reads, and reports the files that are left out.
    pub fn into_map(self, findings: &Findings) -> Result<(&'static dyn Format, MapFiles), ReadError> {
        for (severity, cause) in &self.left_out {
            findings.report(*severity, Span::default(), rules::UNREADABLE, format!("{cause}. It is left out"));
        }
        let (format, files) = match &self.documents[..] {
            [] => {
                let format = self.tables.first().and_then(|table| self.table_format(&table.name));
                (format.ok_or_else(|| no_map(self.formats))?, self.tables)
            }
            [only] => {
                let recognising = self.formats.iter().copied().rfind(|format| format.recognises(only));
                (recognising.unwrap_or(self.formats[0]), self.documents)
            }
            [first, second, ..] => {
                let cause = format!("{} and {} are two maps; open one at a time", first.name, second.name);
                return Err(ReadError::new(cause));
            }
        };
        Ok((format, MapFiles { files, projector: self.projector }))
    }
}

/// Says which files are lacking, for each format.
pub fn no_map(formats: Formats) -> ReadError {
    let lack = |format: &&dyn Format| match format.description().files {
        FileLayout::Single { extensions } => format!("no .{}", extensions[0]),
        FileLayout::Tables { .. } => format!("no {} tables", format.description().title),
        FileLayout::Named { main_stem, .. } => format!("no {main_stem}"),
    };
    let mut lacks: Vec<_> = formats.iter().map(lack).collect();
    let last = lacks.pop().unwrap_or_default();
    ReadError::new(format!("there is no map: {} and {last}", lacks.join(", ")))
}
