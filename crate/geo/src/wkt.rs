//! Finds the EPSG code and the unit of heights in a coordinate system's well-known text, of version 1 or 2.

use crate::{Projection, SystemError};

pub struct Wkt<'a>(pub &'a str);

/// Splits the text after an opening bracket into the items up to its closing one.
fn items(inside: &str) -> Vec<&str> {
    let (mut items, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (at, character) in inside.char_indices() {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '[' => depth += 1,
            ']' if depth > 0 => depth -= 1,
            ',' | ']' if depth == 0 => {
                items.push(inside[start..at].trim());
                start = at + 1;
                if character == ']' {
                    break;
                }
            }
            _ => {}
        }
    }
    items
}

/// Gives the items of the first node in a text that has one of some keywords. An earlier keyword wins.
fn node<'a>(text: &'a str, keywords: &[&str]) -> Option<Vec<&'a str>> {
    keywords.iter().find_map(|keyword| Some(items(text.split_once(&format!("{keyword}["))?.1)))
}

impl Wkt<'_> {
    pub fn projection(&self) -> Result<Projection, SystemError> {
        let system = node(self.0, &["PROJCS", "PROJCRS", "GEOGCS", "GEOGCRS"]).unwrap_or_default();
        let mut ids = system.iter().filter_map(|item| item.strip_prefix("AUTHORITY[").or(item.strip_prefix("ID[")));
        let code = ids.find_map(|id| match items(id)[..] {
            ["\"EPSG\"", code, ..] => code.trim_matches('"').parse().ok(),
            _ => None,
        });
        let code = code.ok_or(SystemError::NoCode)?;
        Projection::new(&format!("EPSG:{code}")).map_err(|cause| SystemError::Unusable(code, cause))
    }

    /// Returns the size of the vertical unit in metres, if there is a vertical system.
    pub fn vertical_unit(&self) -> Option<f64> {
        let system = node(self.0, &["VERT_CS", "VERTCS", "VERTCRS"])?;
        system.iter().find_map(|item| node(item, &["UNIT"])?.get(1)?.parse().ok()).filter(|metres| *metres > 0.0)
    }
}
