//! Reads PROJ strings as PROJ does. `proj4rs` ignores `+init`, and fills in what a string leaves out.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{ProjectionError, epsg};

const CODE_PREFIXES: [&str; 2] = ["epsg:", "urn:ogc:def:crs:epsg::"];
/// These parameters do not affect longitude and latitude.
const IRRELEVANT: [&str; 7] = ["geoidgrids", "vunits", "vto_meter", "no_defs", "wktext", "type", "title"];
/// These parameters change PROJ's result, and `proj4rs` would ignore them.
const UNSUPPORTED: [&str; 6] = ["step", "inv", "R_lat_a", "R_lat_g", "R_C", "theta"];
const ELLIPSOID: [&str; 8] = ["ellps", "R", "a", "b", "rf", "f", "es", "e"];
const DATUM: [&str; 3] = ["datum", "towgs84", "nadgrids"];
/// PROJ and `proj4rs` read these axes alike. Both are right-handed, as maps are.
const AXES: [&str; 2] = ["enu", "wsu"];

/// A key and its value, which is empty for a flag.
type Parameter = (String, String);

/// The parameters of a coordinate system. If a key is repeated, its first value applies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Definition {
    parameters: Vec<Parameter>,
    /// This says whether heights count from the geoid, and not from the ellipsoid.
    pub has_geoid: bool,
}

fn parameters(text: &str) -> Result<Vec<Parameter>, ProjectionError> {
    let text = text.split('=').map(str::trim).collect::<Vec<_>>().join("=");
    let parameter = |word: &str| {
        let word = word.trim_start_matches('+');
        let (key, value) = word.split_once('=').unwrap_or((word, ""));
        let is_name = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        is_name.then(|| (key.to_owned(), value.to_owned())).ok_or(ProjectionError::NotADefinition)
    };
    text.split_whitespace().filter(|word| *word != "+").map(parameter).collect()
}

/// Returns what follows `EPSG:`, as in `25832`, or in `25832+7837` with a vertical system.
fn code_in(word: &str) -> Option<&str> {
    let starts = |prefix: &&&str| word.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix));
    CODE_PREFIXES.iter().find(starts).map(|prefix| &word[prefix.len()..])
}

impl Definition {
    /// A string that gives only an origin, as CARLA's do, is transverse Mercator.
    pub fn parse(text: &str) -> Result<Self, ProjectionError> {
        let text = text.trim();
        let start = if code_in(text).is_some() { "+init=" } else { "" };
        let mut definition = Self { parameters: parameters(&format!("{start}{text}"))?, has_geoid: false };
        definition.expand_code()?;
        definition.has_geoid |= definition.has("geoidgrids");
        definition.remove(&IRRELEVANT);
        if !definition.has("proj") {
            if !definition.has("lat_0") || !definition.has("lon_0") {
                return Err(ProjectionError::NotADefinition);
            }
            definition.parameters.push(("proj".into(), "tmerc".into()));
        }
        if definition.has("datum") {
            definition.remove(&["ellps"]);
        }
        definition.check().map(|()| definition)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.parameters.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn remove(&mut self, keys: &[&str]) {
        self.parameters.retain(|(key, _)| !keys.contains(&key.as_str()));
    }

    /// Puts the code's parameters after the string's own, which therefore override them.
    fn expand_code(&mut self) -> Result<(), ProjectionError> {
        let Some(init) = self.get("init") else { return Ok(()) };
        let code = code_in(init).ok_or_else(|| ProjectionError::Unsupported(format!("+init={init}")))?;
        let (code, vertical) = code.split_once('+').unwrap_or((code, ""));
        let has_own_shift = DATUM.iter().any(|key| self.has(key));
        let mut listed = Self { parameters: parameters(epsg::definition(code, has_own_shift)?)?, has_geoid: false };
        self.has_geoid = !vertical.is_empty() || listed.has("vunits");
        if self.has("datum") {
            listed.remove(&ELLIPSOID);
            listed.remove(&DATUM);
        } else if has_own_shift {
            listed.remove(&["towgs84", "nadgrids"]);
        }
        self.remove(&["init"]);
        self.parameters.extend(listed.parameters);
        Ok(())
    }

    fn check(&self) -> Result<(), ProjectionError> {
        let is_unsupported = |(key, value): &&Parameter| match key.as_str() {
            "axis" => !AXES.contains(&value.as_str()),
            "alpha" => self.get("proj") == Some("ortho"),
            key => UNSUPPORTED.contains(&key),
        };
        if let Some(parameter) = self.parameters.iter().find(is_unsupported) {
            return Err(ProjectionError::Unsupported(word(parameter)));
        }
        if self.get("proj") == Some("utm") && !self.has("zone") {
            return Err(ProjectionError::NoZone);
        }
        let has_grid = self.get("nadgrids").is_some_and(|grids| grids.trim_start_matches('@') != "null");
        if has_grid || (self.get("datum") == Some("NAD27") && !self.has("towgs84")) {
            return Err(ProjectionError::DatumGrid);
        }
        let is_shifted = self.get("towgs84").is_some_and(|shift| shift.split(',').any(|part| part.parse() != Ok(0.0)));
        if is_shifted && self.get("datum") == Some("WGS84") {
            return Err(ProjectionError::TwoDatums);
        }
        Ok(())
    }

    /// Returns whether the definition relates its datum to WGS 84.
    pub fn has_datum(&self) -> bool {
        DATUM.iter().any(|key| self.has(key))
    }
}

fn word((key, value): &Parameter) -> String {
    if value.is_empty() { format!("+{key}") } else { format!("+{key}={value}") }
}

impl fmt::Display for Definition {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.parameters.iter().map(word).collect::<Vec<_>>().join(" "))
    }
}
