use std::io::Write;

use roadlens_earth::Georeference;
use roadlens_lanelet2::localised;

use super::{Export, ExportError, conversion, placed_at};
use crate::{Heights, InputFile, Map, read::Format};

/// Gives the warnings.
pub fn write(
    map: &Map,
    export: &Export,
    names: &[&str],
    given: Option<Georeference>,
    out: &mut impl Write,
) -> Result<Vec<String>, ExportError> {
    let (own, mut warnings) = (map.georeference.as_ref(), Vec::new());
    let given = if given.is_none() && own.is_none() {
        warnings.push("The map has no place on Earth, so lat and lon are given as if its origin were at 0, 0".into());
        placed_at("0,0").ok()
    } else {
        given
    };
    if let Format::Lanelet2(basis) = map.format {
        let mut text = localised(&map.source, basis, own, given.as_ref()).map_err(ExportError::Refused)?;
        if !names.is_empty() {
            let whole = Map::open(vec![InputFile { name: String::new(), bytes: text.into() }], Heights::Own, &|_| ());
            text = whole
                .map_err(|error| error.to_string())
                .and_then(|whole| whole.cut_out(names))
                .map_err(ExportError::Refused)?
                .text;
        }
        out.write_all(text.as_bytes())?;
        return Ok(warnings);
    }
    let georeference = given.as_ref().or(own).ok_or(ExportError::NoGeoreference)?;
    warnings.extend(conversion::write(map, export, georeference, out)?);
    Ok(warnings)
}
