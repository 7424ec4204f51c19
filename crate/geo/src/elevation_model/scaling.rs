//! The scale, offset and unit of a GeoTIFF's values, from the places where GDAL keeps them.

use tiff::tags::Tag;

use super::{
    ElevationError, Reader,
    metadata::{self, number},
    sidecar::Sidecar,
};
use crate::{
    SystemError,
    geotiff::keys::{FOOT, GeoKeys, SURVEY_FOOT},
};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

pub struct Scaling {
    scale: f64,
    offset: f64,
    /// This is the size of the unit in metres.
    unit: f64,
}

/// Returns the metres in a unit, which GDAL takes as free text.
fn unit_named(name: &str) -> Result<f64, SystemError> {
    let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
    let singular = letters.to_ascii_lowercase().replace("meter", "metre").replace("metres", "metre");
    Ok(match singular.replace("feet", "ft").replace("foot", "ft").as_str() {
        "m" | "metre" | "masl" | "mamsl" => 1.0,
        "dm" | "decimetre" => 0.1,
        "cm" | "centimetre" => 0.01,
        "mm" | "millimetre" => 0.001,
        "km" | "kilometre" => 1000.0,
        "ft" | "internationalft" | "ftinternational" | "ftintl" => FOOT,
        "usft" | "ftus" | "ussurveyft" | "surveyft" => SURVEY_FOOT,
        _ => return Err(SystemError::UnknownUnit(name.into())),
    })
}

/// With a vertical system, the tags that place the cells also scale and shift their values.
fn from_placement(reader: &mut Reader) -> Option<(f64, f64)> {
    let [scales, tie] = [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag].map(|tag| reader.get_tag_f64_vec(tag).ok());
    let (scale, tie) = (*scales?.get(2).filter(|scale| **scale != 0.0)?, tie?);
    Some((scale, tie.get(5)? - tie.get(2)? * scale))
}

impl Scaling {
    /// As in GDAL, a sidecar's unit overrides the file's own, and its scale and offset do not.
    pub fn read(reader: &mut Reader, keys: &GeoKeys, sidecar: &Sidecar) -> Result<Self, ElevationError> {
        let text = reader.get_tag_ascii_string(GDAL_METADATA).unwrap_or_else(|_| "<GDALMetadata/>".into());
        let mut items = [None, None, None];
        metadata::read(text.as_bytes(), |element| {
            if let Some(index) = ["scale", "offset", "unittype"].iter().position(|role| element.has("role", role)) {
                items[index].get_or_insert_with(|| metadata::text(Some(element)));
            }
        })?;
        let [scale, offset, unit] = items.map(Option::flatten);
        let (scale, offset) = match (number(scale)?, number(offset)?) {
            (None, None) => from_placement(reader)
                .filter(|_| keys.has_vertical_system())
                .unwrap_or((sidecar.scale.unwrap_or(1.0), sidecar.offset.unwrap_or(0.0))),
            (scale, offset) => (scale.unwrap_or(1.0), offset.unwrap_or(0.0)),
        };
        Ok(Self {
            scale,
            offset,
            unit: sidecar.unit.as_deref().or(unit.as_deref()).map_or_else(|| keys.vertical_unit(), unit_named)?,
        })
    }

    pub fn metres(&self, value: f64) -> f64 {
        (value * self.scale + self.offset) * self.unit
    }
}
