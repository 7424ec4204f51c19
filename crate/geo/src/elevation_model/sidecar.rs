//! The `.aux.xml` file in which GDAL keeps what it cannot, or may not, write into a GeoTIFF.

use super::ElevationError;

/// What it says of the first band.
#[derive(Default)]
pub struct Sidecar {
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    pub no_data: Option<f64>,
    pub unit: Option<String>,
}

impl Sidecar {
    pub fn read(bytes: &[u8]) -> Result<Self, ElevationError> {
        let text = String::from_utf8_lossy(bytes);
        let document = roxmltree::Document::parse(&text).map_err(|_| ElevationError::Metadata)?;
        let element = |name| document.root_element().children().find(|child| child.has_tag_name(name));
        if element("GeoTransform").is_some() {
            return Err(ElevationError::PlacedBySidecar);
        }
        let item = |name| {
            let item = element("PAMRasterBand")?.children().find(|child| child.has_tag_name(name))?;
            item.text().map(str::trim).filter(|text| !text.is_empty())
        };
        let number = |name| item(name).map(str::parse).transpose().map_err(|_| ElevationError::Metadata);
        let unit = item("UnitType").map(str::to_owned);
        Ok(Self { scale: number("Scale")?, offset: number("Offset")?, no_data: number("NoDataValue")?, unit })
    }
}
