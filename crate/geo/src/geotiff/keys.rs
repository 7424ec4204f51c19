//! The keys in which a GeoTIFF or a LAS file names its coordinate systems.

use std::io::{Read, Seek};

use tiff::{decoder::Decoder, tags::Tag};

use crate::{Projection, SystemError};

const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTED_UNIT: u16 = 3076;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_CITATION: u16 = 4097;
const VERTICAL_DATUM: u16 = 4098;
const VERTICAL_UNIT: u16 = 4099;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;

pub const FOOT: f64 = 0.3048;
pub const SURVEY_FOOT: f64 = 1200.0 / 3937.0;

/// Each row has an EPSG unit, its name in a PROJ string, and its size in metres.
const UNITS: [(u16, &str, f64); 5] =
    [(9001, "m", 1.0), (9002, "ft", FOOT), (9003, "us-ft", SURVEY_FOOT), (1033, "cm", 0.01), (1025, "mm", 0.001)];

/// Returns the metres in a unit of one of EPSG's vertical systems.
fn unit_of_system(code: u16) -> f64 {
    match code {
        5614 | 5754 | 6130..=6132 | 8050 | 8051 | 8228 | 8897 => FOOT,
        5702 | 6358..=6360 | 8052 | 8053 => SURVEY_FOOT,
        _ => 1.0,
    }
}

pub struct GeoKeys(pub Vec<u16>);

impl GeoKeys {
    pub fn read(reader: &mut Decoder<impl Read + Seek>) -> Self {
        Self(reader.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default())
    }

    fn entries(&self) -> impl Iterator<Item = (u16, u16)> {
        self.0.chunks_exact(4).skip(1).map(|entry| (entry[0], entry[3]))
    }

    fn get(&self, key: u16) -> Option<u16> {
        self.entries().find(|(own, _)| *own == key).map(|(_, value)| value)
    }

    pub fn is_pixel_a_point(&self) -> bool {
        self.get(RASTER_TYPE) == Some(PIXEL_IS_POINT)
    }

    pub fn projection(&self) -> Result<Projection, SystemError> {
        let is_projected_by_hand =
            self.entries().any(|(key, _)| (PROJECTED_SYSTEM + 2..VERTICAL_SYSTEM).contains(&key));
        let system = self.get(PROJECTED_SYSTEM).or(self.get(GEOGRAPHIC_SYSTEM).filter(|_| !is_projected_by_hand));
        let code = system.filter(|code| *code != USER_DEFINED).ok_or(SystemError::NoCode)?;
        // A unit that is stated overrides the system's own.
        let unit = UNITS.iter().find(|(unit, ..)| self.get(PROJECTED_UNIT) == Some(*unit));
        let unit = unit.map(|(_, name, _)| format!("+units={name}")).unwrap_or_default();
        Projection::new(&format!("+init=EPSG:{code} {unit}")).map_err(|cause| SystemError::Unusable(code, cause))
    }

    pub fn has_vertical_system(&self) -> bool {
        [VERTICAL_SYSTEM, VERTICAL_CITATION, VERTICAL_DATUM].into_iter().any(|key| self.get(key).is_some())
    }

    pub fn has_vertical_unit(&self) -> bool {
        [VERTICAL_SYSTEM, VERTICAL_UNIT].into_iter().any(|key| self.get(key).is_some_and(|code| code != 0))
    }

    /// Returns the size of the vertical unit in metres.
    pub fn vertical_unit(&self) -> Result<f64, SystemError> {
        let Some(code) = self.get(VERTICAL_UNIT).filter(|code| *code != 0) else {
            return Ok(self.get(VERTICAL_SYSTEM).map_or(1.0, unit_of_system));
        };
        let unit = UNITS.iter().find(|(unit, ..)| *unit == code).map(|(.., metres)| *metres);
        unit.ok_or_else(|| SystemError::UnknownUnit(format!("EPSG:{code}")))
    }
}
