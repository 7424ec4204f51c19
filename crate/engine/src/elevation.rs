//! An elevation model on its way from its file to a map.

use roadlens_geo::ElevationModel;
use roadlens_input::ElevationFiles;
use serde::{Deserialize, Serialize};

/// In a browser the tools module decodes the file, so that the engine module links no TIFF reader.
#[derive(Serialize, Deserialize)]
pub struct Elevation {
    pub name: String,
    pub model: Result<ElevationModel, Undecodable>,
}

/// The decoder's error travels between modules as its message.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct Undecodable(String);

impl Elevation {
    pub fn decode(ElevationFiles { model, sidecar }: ElevationFiles) -> Self {
        let decoded = ElevationModel::read(&model.bytes, sidecar.as_ref().map(|file| &file.bytes[..]));
        Self { name: model.name, model: decoded.map_err(|error| Undecodable(error.to_string())) }
    }
}
