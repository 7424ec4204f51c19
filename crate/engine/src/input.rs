//! Sorts the files of one map by what they are.

mod archive;
mod selection;

use memchr::memchr_iter;
use roadlens_geo::ElevationModel;
use roadlens_source::{Findings, MAX_INPUT_BYTES, ReadError, Severity, Span, over_limit, rules};

pub use self::selection::{Entry, SNIFFED_BYTES, is_hidden, select};

/// Where it is false, the linker leaves out what it guards.
pub(crate) const IS_FULL: bool = cfg!(feature = "full");

/// A zip can hold others, and even itself.
const MAX_ZIPS: usize = 8;

/// The name under which Autoware keeps a map's projection beside it.
pub const PROJECTOR_FILE: &str = "map_projector_info.yaml";

/// What GDAL adds to a GeoTIFF's name for the file with further metadata.
pub const SIDECAR_SUFFIX: &str = ".aux.xml";

#[derive(Clone, Debug)]
pub struct InputFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl InputFile {
    /// Whether it only adds to a map.
    pub fn is_companion(&self) -> bool {
        self.is_elevation_model()
            || self.is_sidecar()
            || ["yaml", "yml", "tif", "tiff"].contains(&stem_and_extension(&self.name).1.as_str())
    }

    pub fn is_elevation_model(&self) -> bool {
        ElevationModel::recognises(&self.bytes)
    }

    /// Why it cannot be used, where Git has left a pointer in its place.
    pub fn lfs_fault(&self) -> Option<String> {
        let fault = || format!("{} is a Git LFS pointer; fetch the file with git lfs pull", self.name);
        self.bytes.starts_with(b"version https://git-lfs").then(fault)
    }

    /// Whether reading it may take the feature `full`. A Vector Map names its zone's EPSG code by a number.
    pub fn needs_full_engine(&self) -> bool {
        let is_table = stem_and_extension(&self.name).1 == "csv";
        self.is_zip()
            || is_gzip(&self.bytes)
            || self.is_elevation_model()
            || is_table
            || may_name_epsg_code(&self.bytes)
    }

    fn is_sidecar(&self) -> bool {
        self.name.to_ascii_lowercase().ends_with(SIDECAR_SUFFIX)
    }

    fn is_zip(&self) -> bool {
        self.bytes.starts_with(b"PK\x03\x04")
    }
}

fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

pub(crate) fn may_name_epsg_code(bytes: &[u8]) -> bool {
    memchr_iter(b':', bytes).any(|colon| {
        let before = &bytes[colon.saturating_sub(4)..colon];
        // In UTF-16 each of its letters has a zero beside it.
        before.eq_ignore_ascii_case(b"epsg") || before.ends_with(&[0])
    })
}

#[derive(Default)]
pub(crate) struct Inputs {
    pub documents: Vec<InputFile>,
    pub tables: Vec<InputFile>,
    pub projector: Option<InputFile>,
    pub elevation: Option<InputFile>,
    pub sidecars: Vec<InputFile>,
    /// The files that the map opens without, each with the reason.
    pub left_out: Vec<(Severity, String)>,
}

/// A path's last part in lower case, split at its last dot.
pub(crate) fn stem_and_extension(path: &str) -> (String, String) {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    (stem.to_owned(), extension.to_owned())
}

fn without_gz(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("gz")).map_or(path, |(rest, _)| rest)
}

/// What is left of the limit once so many bytes have been taken.
pub fn room_after(bytes: usize) -> Result<usize, ReadError> {
    MAX_INPUT_BYTES.checked_sub(bytes).ok_or_else(over_the_limit)
}

fn over_the_limit() -> ReadError {
    over_limit(MAX_INPUT_BYTES >> 20, "MiB")
}

/// The elevation model among a map's files, unpacked, after its sidecar.
pub fn elevation_files(files: Vec<InputFile>) -> Result<Vec<InputFile>, ReadError> {
    let Inputs { sidecars, elevation, .. } = Inputs::sort(files)?;
    Ok(sidecars.into_iter().chain(elevation).collect())
}

impl Inputs {
    /// Of several projectors or elevation models, the last one holds.
    pub fn sort(files: Vec<InputFile>) -> Result<Self, ReadError> {
        let (mut inputs, mut zips, mut room) = (Self::default(), 0, MAX_INPUT_BYTES);
        files.into_iter().try_for_each(|file| inputs.unpack(file, &mut zips, &mut room))?;
        Ok(inputs)
    }

    fn unpack(&mut self, file: InputFile, zips: &mut usize, room: &mut usize) -> Result<(), ReadError> {
        if IS_FULL && file.is_zip() {
            *zips += 1;
            if *zips > MAX_ZIPS {
                return Err(over_limit(MAX_ZIPS, "zips"));
            }
            let files = archive::unzip(&file.bytes, *room)?;
            drop(file);
            return files.into_iter().try_for_each(|file| self.unpack(file, zips, room));
        }
        let file = if IS_FULL && is_gzip(&file.bytes) { archive::gunzip(&file, *room)? } else { file };
        *room = room.checked_sub(file.bytes.len()).ok_or_else(over_the_limit)?;
        self.add(file)
    }

    fn add(&mut self, file: InputFile) -> Result<(), ReadError> {
        let (stem, extension) = stem_and_extension(&file.name);
        match (extension.as_str(), file.lfs_fault()) {
            _ if file.is_elevation_model() => self.elevation = Some(file),
            ("tif" | "tiff", fault) => {
                self.left_out.push((Severity::Warning, fault.unwrap_or(format!("{} is not a TIFF", file.name))));
            }
            // Without these the map may lie elsewhere or mean something else.
            ("yaml" | "yml" | "csv", Some(fault)) if stem != "point" => self.left_out.push((Severity::Error, fault)),
            (_, Some(fault)) => return Err(ReadError::new(fault)),
            _ if file.is_sidecar() => self.sidecars.push(file),
            ("yaml" | "yml", None) => self.projector = Some(file),
            ("csv", None) => self.tables.push(file),
            (_, None) => self.documents.push(file),
        }
        Ok(())
    }

    /// That of the elevation model.
    pub fn take_sidecar(&mut self) -> Option<Vec<u8>> {
        let name = format!("{}{SIDECAR_SUFFIX}", self.elevation.as_ref()?.name);
        self.sidecars.drain(..).rfind(|file| file.name.eq_ignore_ascii_case(&name)).map(|file| file.bytes)
    }

    pub fn report_left_out(&self, findings: &Findings) {
        for (severity, cause) in &self.left_out {
            findings.report(*severity, Span::default(), rules::UNREADABLE, format!("{cause}. It is left out"));
        }
    }
}
