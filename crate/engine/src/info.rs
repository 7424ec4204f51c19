use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Info {
    pub format: &'static str,
    /// As the file has it; may be empty.
    pub name: String,
    pub revision: Option<String>,
    pub counts: BTreeMap<&'static str, usize>,
    /// For people: where the coordinates come from.
    pub coordinates: String,
    /// For people: what was done with an elevation model.
    pub terrain: Option<String>,
    /// What the file holds that is not drawn, and how many of each.
    pub undrawn: BTreeMap<String, usize>,
    /// Whether it has lanes that [`crate::Options`] can lay over the permanent ones.
    #[serde(skip)]
    pub offers_temporary_lanes: bool,
    /// For people: a sentence on each file beside the map that is not used.
    #[serde(skip)]
    pub unused_files: Vec<String>,
}

impl Info {
    pub(crate) fn new(format: &'static str, counts: Vec<(&'static str, usize)>, coordinates: String) -> Self {
        let counts = counts.into_iter().collect();
        Self {
            format,
            name: String::new(),
            revision: None,
            counts,
            coordinates,
            terrain: None,
            undrawn: BTreeMap::new(),
            offers_temporary_lanes: false,
            unused_files: Vec::new(),
        }
    }
}
