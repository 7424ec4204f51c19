//! Tells what a file is by its name or its first bytes, whatever the map's format.

use roadlens_format::{InputFile, stem_and_extension};
use roadlens_geo::ElevationModel;
use roadlens_source::{MAX_INPUT_BYTES, ReadError, over_limit};

/// Autoware keeps a map's projection beside it under this name.
pub const PROJECTOR_FILE: &str = "map_projector_info.yaml";

/// GDAL adds this to a GeoTIFF's name for the file with further metadata.
pub const SIDECAR_SUFFIX: &str = ".aux.xml";

pub(crate) const YAML_EXTENSIONS: [&str; 2] = ["yaml", "yml"];
pub(crate) const TIFF_EXTENSIONS: [&str; 2] = ["tif", "tiff"];

/// A companion only adds to a map.
pub fn is_companion(file: &InputFile) -> bool {
    let extension = stem_and_extension(&file.name).1;
    ElevationModel::recognises(&file.bytes)
        || is_sidecar(&file.name)
        || [YAML_EXTENSIONS, TIFF_EXTENSIONS].as_flattened().contains(&extension.as_str())
}

/// Says why a file cannot be used, where Git has left a pointer in its place.
pub fn lfs_fault(file: &InputFile) -> Option<String> {
    let fault = || format!("{} is a Git LFS pointer; fetch the file with git lfs pull", file.name);
    file.bytes.starts_with(b"version https://git-lfs").then(fault)
}

pub(crate) fn is_sidecar(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(SIDECAR_SUFFIX)
}

pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub(crate) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

pub(crate) fn without_gz(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("gz")).map_or(path, |(rest, _)| rest)
}

/// Gives what is left of the limit once some bytes have been taken.
pub fn room_after(bytes: usize) -> Result<usize, ReadError> {
    MAX_INPUT_BYTES.checked_sub(bytes).ok_or_else(over_the_limit)
}

pub(crate) fn over_the_limit() -> ReadError {
    over_limit(MAX_INPUT_BYTES >> 30, "GiB")
}
