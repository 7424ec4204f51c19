//! What a user can ask of an export, and why that may be refused.

use std::io;

use glam::DVec2;
use roadlens_format::EditError;
use roadlens_geo::{Georeference, Projection, ProjectionError};
use roadlens_geometry::Tolerance;
use roadlens_mesh::FINEST;
use roadlens_network::NameError;
use serde::Deserialize;

const TOLERANCES: [f64; 2] = [0.001, 1.0];
/// A chord may turn by as many radians as its tolerance has metres, up to this limit.
const MAX_TURN: f64 = 0.3;

/// A request names a format by its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    Glb,
    GeoJson,
    #[serde(rename = "osm")]
    Lanelet2,
    #[serde(rename = "xodr")]
    OpenDrive,
    #[serde(rename = "json")]
    LaneGraph,
    Obj,
}

impl ExportFormat {
    pub const BY_EXTENSION: [(&str, Self); 6] = [
        ("glb", Self::Glb),
        ("geojson", Self::GeoJson),
        ("osm", Self::Lanelet2),
        ("xodr", Self::OpenDrive),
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
    /// These are the names of the items to export; none for the whole map.
    pub only: Vec<String>,
    /// The tolerance is in metres.
    pub tolerance: Option<f64>,
    /// These are the latitude and longitude of the map's point 0, 0, as they are typed.
    pub origin: Option<String>,
    /// An OpenDRIVE export gives every road the rule of right-hand traffic, for programs that know no other.
    pub rht: bool,
}

/// Each is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("the map is not georeferenced, which GeoJSON needs")]
    NoGeoreference,
    #[error("there is no lane to export, and an OpenDRIVE file needs a road")]
    NoRoad,
    #[error("the tolerance must be from {} to {} m, not {metres}", TOLERANCES[0], TOLERANCES[1])]
    Tolerance { metres: f64 },
    #[error("the origin must be a latitude and a longitude in degrees, with decimal points, as in 48.137,11.575")]
    Origin,
    #[error(transparent)]
    Projection(#[from] ProjectionError),
    #[error(transparent)]
    Name(#[from] NameError),
    #[error(transparent)]
    Rewriting(#[from] EditError),
    #[error(transparent)]
    Writing(#[from] io::Error),
}

impl ExportOptions {
    pub fn checked_tolerance(&self) -> Result<Tolerance, ExportError> {
        match self.tolerance {
            None => Ok(FINEST),
            Some(metres) if (TOLERANCES[0]..=TOLERANCES[1]).contains(&metres) => {
                Ok(Tolerance { distance: metres, heading: metres.clamp(FINEST.heading, MAX_TURN) })
            }
            Some(metres) => Err(ExportError::Tolerance { metres }),
        }
    }

    /// Gives the georeference that the origin puts in the place of the map's own. Heights stay as they are.
    pub fn given_georeference(&self, own: Option<&Georeference>) -> Result<Option<Georeference>, ExportError> {
        let Some(origin) = &self.origin else { return Ok(None) };
        let words = origin.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty());
        match words.map(|word| word.parse::<f64>().ok()).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[lat, lon]) if lat.abs() < 90.0 && lon.abs() <= 180.0 => {
                let height_offset = own.map_or(0.0, Georeference::height_offset);
                Ok(Some(placed_at(DVec2::new(lon, lat))?.with_height_offset(height_offset)))
            }
            _ => Err(ExportError::Origin),
        }
    }
}

/// The map's x points east from the origin, and its y north.
pub(crate) fn placed_at(origin: DVec2) -> Result<Georeference, ProjectionError> {
    Ok(Georeference::shifted(Projection::transverse_mercator(origin, 1.0)?, DVec2::ZERO))
}
