//! Reads the XML in which GDAL describes a raster.

use roadlens_source::{Element, Findings, Source, Xml};

use super::ElevationError;

/// Calls `visit` with each child of the root element.
pub fn read(bytes: &[u8], mut visit: impl FnMut(Element)) -> Result<(), ElevationError> {
    let (mut source, findings) = (Source::default(), Findings::default());
    source.add("", bytes, &findings);
    let outcome = Xml::new(&source, &findings).read(|element| {
        visit(element);
        Ok(())
    });
    outcome.map(drop).map_err(|_| ElevationError::Metadata)
}

/// Returns the text inside an element, or `None` if the element is absent or empty.
pub fn text(element: Option<Element>) -> Option<String> {
    element.map(Element::content).filter(|text| !text.is_empty())
}

pub fn number(text: Option<String>) -> Result<Option<f64>, ElevationError> {
    text.map(|text| text.parse()).transpose().map_err(|_| ElevationError::Metadata)
}
