//! A map, or a part of it, in another format.

mod conversion;
mod geojson;
mod glb;
mod lane_graph;
mod lanelet2;
mod losses;
mod meshes;
mod obj;
mod scope;
mod welder;

use std::io::{self, Write};

use glam::DVec2;
use roadlens_geo::{Georeference, Projection};
use roadlens_geometry::Tolerance;
use roadlens_mesh::FINEST;
use roadlens_network::Network;
use serde::Deserialize;

pub use self::lanelet2::ProjectorFile;
use self::scope::Scope;
use crate::Map;

const TOLERANCES: [f64; 2] = [0.001, 1.0];
/// In radians. Up to this, a chord may turn by as much as its tolerance is in metres.
const MAX_TURN: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Glb,
    GeoJson,
    Lanelet2,
    LaneGraph,
    Obj,
}

impl ExportFormat {
    pub const BY_EXTENSION: [(&str, Self); 5] = [
        ("glb", Self::Glb),
        ("geojson", Self::GeoJson),
        ("osm", Self::Lanelet2),
        ("json", Self::LaneGraph),
        ("obj", Self::Obj),
    ];

    pub fn of_extension(extension: &str) -> Option<Self> {
        Self::BY_EXTENSION
            .into_iter()
            .find(|(known, _)| extension.eq_ignore_ascii_case(known))
            .map(|(_, format)| format)
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExportOptions {
    /// The names of the items to export; none for the whole map.
    pub only: Vec<String>,
    /// In metres.
    pub tolerance: Option<f64>,
    /// The latitude and longitude of the map's point 0, 0, as they are typed.
    pub origin: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("the map has no place on Earth, which GeoJSON needs")]
    NoGeoreference,
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Writing(#[from] io::Error),
}

/// What every format is written from.
struct Export<'a> {
    network: &'a Network,
    scope: Scope,
    tolerance: Tolerance,
}

fn tolerance(metres: f64) -> Result<Tolerance, String> {
    let [least, most] = TOLERANCES;
    let refusal = || format!("the tolerance must be from {least} to {most} m, not {metres}");
    (least..=most)
        .contains(&metres)
        .then_some(Tolerance { distance: metres, heading: metres.clamp(FINEST.heading, MAX_TURN) })
        .ok_or_else(refusal)
}

/// With x to the east and y to the north.
fn placed_at(origin: &str) -> Result<Georeference, String> {
    let words = origin.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty());
    match words.map(|word| word.parse::<f64>().ok()).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[lat, lon]) if lat.abs() < 90.0 && lon.abs() <= 180.0 => {
            let projection = Projection::transverse_mercator(DVec2::new(lon, lat), 1.0);
            Ok(Georeference::shifted(projection.map_err(|error| error.to_string())?, DVec2::ZERO))
        }
        _ => {
            Err("the origin must be a latitude and a longitude in degrees, with decimal points, as in 48.137,11.575"
                .into())
        }
    }
}

impl Map {
    pub fn has_georeference(&self) -> bool {
        self.georeference.is_some()
    }

    /// The georeference that the options put in the place of the map's own. Heights stay as they are.
    fn given_georeference(&self, options: &ExportOptions) -> Result<Option<Georeference>, ExportError> {
        let given = options.origin.as_deref().map(placed_at).transpose().map_err(ExportError::Refused)?;
        let height_offset = self.georeference.as_ref().map_or(0.0, Georeference::height_offset);
        Ok(given.map(|given| given.with_height_offset(height_offset)))
    }

    /// What Autoware needs beside the Lanelet2 export that has the same options.
    pub fn projector_file(&self, options: &ExportOptions) -> Result<ProjectorFile, ExportError> {
        lanelet2::projector_file(self, self.given_georeference(options)?.as_ref())
    }

    /// Gives a sentence for each thing that the format could not take as it is.
    pub fn export(
        &self,
        format: ExportFormat,
        options: &ExportOptions,
        out: &mut impl Write,
    ) -> Result<Vec<String>, ExportError> {
        let names: Vec<_> = options.only.iter().map(String::as_str).collect();
        let items = (!names.is_empty()).then(|| self.items(&names)).transpose().map_err(ExportError::Refused)?;
        let tolerance = options.tolerance.map_or(Ok(FINEST), tolerance).map_err(ExportError::Refused)?;
        let given = self.given_georeference(options)?;
        let export = Export { network: &self.network, scope: Scope::new(&self.network, items.as_deref()), tolerance };
        match format {
            ExportFormat::Glb => glb::write(&export, &self.info().name, out)?,
            ExportFormat::GeoJson => {
                geojson::write(
                    &export,
                    given.as_ref().or(self.georeference.as_ref()).ok_or(ExportError::NoGeoreference)?,
                    out,
                )?;
            }
            ExportFormat::Lanelet2 => return lanelet2::write(self, &export, &names, given.as_ref(), out),
            ExportFormat::LaneGraph => lane_graph::write(&export, out)?,
            ExportFormat::Obj => obj::write(&export, out)?,
        }
        Ok(losses::of(&export, format))
    }
}
