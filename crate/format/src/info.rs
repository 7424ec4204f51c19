use std::collections::BTreeMap;

use serde::Serialize;

/// These facts of a map are public, as the output of `roadlens info` and the result of a load.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Info {
    pub format: &'static str,
    /// The file gives this name, which may be empty.
    pub name: String,
    pub revision: Option<String>,
    pub counts: BTreeMap<&'static str, usize>,
    /// This sentence says where the coordinates come from.
    pub coordinates: String,
    /// This sentence says what was done with an elevation model.
    pub terrain: Option<String>,
    /// This counts what the file holds that is not drawn.
    pub undrawn: BTreeMap<String, usize>,
}

impl Info {
    pub fn new(format: &'static str, counts: Vec<(&'static str, usize)>, coordinates: String) -> Self {
        // Collecting would bring a sort of its own into the download.
        let mut by_name = BTreeMap::new();
        by_name.extend(counts);
        Self {
            format,
            name: String::new(),
            revision: None,
            counts: by_name,
            coordinates,
            terrain: None,
            undrawn: BTreeMap::new(),
        }
    }
}
