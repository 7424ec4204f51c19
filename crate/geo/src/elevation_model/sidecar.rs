//! The `.aux.xml` file in which GDAL keeps what it cannot, or may not, write into a GeoTIFF.

use super::{
    ElevationError,
    metadata::{self, number},
};

/// The facts that a sidecar states about the first band.
#[derive(Default)]
pub struct Sidecar {
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    pub no_data: Option<f64>,
    pub unit: Option<String>,
}

impl Sidecar {
    pub fn read(bytes: &[u8]) -> Result<Self, ElevationError> {
        let (mut has_transform, mut first_band) = (false, None);
        metadata::read(bytes, |element| {
            has_transform |= element.is("GeoTransform");
            if element.is("PAMRasterBand") {
                let items = ["Scale", "Offset", "NoDataValue", "UnitType"];
                first_band.get_or_insert_with(|| items.map(|name| metadata::text(element.child(name))));
            }
        })?;
        if has_transform {
            return Err(ElevationError::PlacedBySidecar);
        }
        let [scale, offset, no_data, unit] = first_band.unwrap_or_default();
        Ok(Self { scale: number(scale)?, offset: number(offset)?, no_data: number(no_data)?, unit })
    }
}
