//! The files that a map has been opened from. A pickle and the widget carry them.

use std::{
    ffi::OsString,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use pyo3::prelude::*;
use roadlens_cli::{check::main_file, files};
use roadlens_engine::Map;
use roadlens_format::InputFile;
use roadlens_input::is_companion;

/// Each file has its name and its bytes.
pub type Contents = Vec<(String, Vec<u8>)>;

const PICKLE_VERSION: u32 = 1;

/// Paths are plain strings here, so that a pickle opens on any system.
#[derive(Clone, FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct Origin {
    /// This is the version of what a pickle holds.
    version: u32,
    /// Messages and findings name this file or folder, as the user wrote it.
    pub path: OsString,
    /// Only a folder has this.
    pub main_file: Option<String>,
    /// These paths are absolute, since the working directory may change. The map's own comes first.
    pub parts: Vec<OsString>,
    pub is_draped: bool,
}

pub struct Input {
    pub origin: Origin,
    files: Vec<InputFile>,
}

impl Input {
    pub fn read(parts: &[PathBuf], elevation: Option<&Path>) -> Result<Self> {
        let parts = Vec::from_iter(parts.iter().map(PathBuf::as_path));
        let files = files::read_parts(&parts, elevation)?;
        let (own, companions): (Vec<&Path>, Vec<_>) =
            parts.iter().partition(|path| !is_companion(&InputFile::new(path.to_string_lossy(), [])));
        let (path, is_folder) = match own[..] {
            [] => (*companions.first().context("the list of paths is empty")?, false),
            [only] => (only, only.is_dir()),
            // Several tables stand for their folder.
            [first, ..] => (first.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new(".")), true),
        };
        let absolute = own.iter().chain(&companions).map(|part| Ok(path::absolute(part)?.into()));
        let origin = Origin {
            version: PICKLE_VERSION,
            path: path.into(),
            main_file: main_file(&files).filter(|_| is_folder),
            parts: absolute.collect::<Result<_>>()?,
            is_draped: elevation.is_some(),
        };
        Ok(Self { origin, files })
    }

    /// Reads another version of the map, which gets the same elevation model.
    pub fn read_version(&self, parts: &[PathBuf]) -> Result<Self> {
        let mut other = Self::read(parts, None)?;
        if self.origin.is_draped {
            other.files.extend_from_slice(files::split_elevation(&self.files).1);
            other.origin.is_draped = true;
        }
        Ok(other)
    }

    pub fn restore(origin: Origin, contents: Contents) -> Result<Self> {
        ensure!(
            origin.version <= PICKLE_VERSION,
            "the map was pickled by a later release of Roadlens; upgrade this one"
        );
        Ok(Self { origin, files: contents.into_iter().map(|(name, bytes)| InputFile::new(name, bytes)).collect() })
    }

    pub fn path(&self) -> &Path {
        self.origin.path.as_ref()
    }

    pub fn parts(&self) -> Vec<&Path> {
        self.origin.parts.iter().map(AsRef::as_ref).collect()
    }

    pub fn open(&self, warn: &dyn Fn(&str)) -> Result<Map> {
        files::open_files(self.files.clone(), self.path(), self.origin.is_draped, warn)
    }

    /// Opens the map again with some variants, if there are any.
    pub fn open_variant(&self, variants: Vec<String>) -> Result<Option<Map>> {
        let is_wanted = !variants.is_empty();
        let open = || files::open_variant(self.files.clone(), self.path(), self.origin.is_draped, variants, &|_| ());
        is_wanted.then(open).transpose()
    }

    /// Opens a draped map again with its own heights.
    pub fn open_undraped(&self) -> Result<Option<Map>> {
        self.origin.is_draped.then(|| files::open_files(self.files.clone(), self.path(), false, &|_| ())).transpose()
    }

    /// A large file has stayed on disk, and is read now.
    pub fn contents(&self) -> Result<Contents> {
        let whole = |file: &InputFile| file.clone().whole().with_context(|| file.name.clone());
        self.files.iter().map(|file| whole(file).map(|file| (file.name, file.bytes))).collect()
    }
}
