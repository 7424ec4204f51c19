//! The facts of a map as a whole.

use std::collections::BTreeMap;

use roadlens_geometry::{SharedSort, Tolerance};
use roadlens_scene::Bounds;
use roadlens_source::attributes;
use serde::Serialize;

use crate::{Queries, profile_path::centre_length};

/// Chords this fine are within a thousandth of their arcs' length.
const TOLERANCE: Tolerance = Tolerance { distance: 0.25, heading: 0.07 };

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// The header's values are as the file has them.
    pub header: Vec<(String, String)>,
    pub georeference: Option<String>,
    /// These are the least and the greatest x, y and z of the lanes.
    pub extent: Option<[[f64; 3]; 2]>,
    /// These are the latitude and longitude of the map's middle.
    pub middle: Option<[f64; 2]>,
    /// These are metres of lane centre for each type, longest first.
    pub lane_lengths: Vec<(String, f64)>,
}

impl Queries {
    fn header(&self) -> Vec<(String, String)> {
        let pairs = self.header.elements.iter().flat_map(|(prefix, span)| {
            attributes(&self.source, *span).into_iter().map(move |(key, value)| (format!("{prefix}{key}"), value))
        });
        pairs.chain(self.header.tags.iter().cloned()).filter(|(_, value)| !value.is_empty()).collect()
    }

    pub fn summary(&self) -> Summary {
        let network = &self.network;
        let mut lengths: BTreeMap<&str, f64> = BTreeMap::new();
        for lane in network.lane_ids() {
            *lengths.entry(&network[lane].type_name).or_default() += centre_length(network, lane, TOLERANCE);
        }
        let mut lane_lengths: Vec<_> = lengths.into_iter().map(|(name, length)| (name.to_owned(), length)).collect();
        lane_lengths.order_by(|a, b| b.1.total_cmp(&a.1));
        let rows = network.sections.iter().flat_map(|section| section.surface(TOLERANCE).rows);
        let bounds = Bounds::around(rows.flat_map(|row| row.points));
        let middle = bounds.and_then(|bounds| self.geographic(bounds.centre().truncate()));
        Summary {
            header: self.header(),
            georeference: self.header.georeference.clone(),
            extent: bounds.map(|bounds| [bounds.min.into(), bounds.max.into()]),
            middle: middle.map(|place| [place.y, place.x]),
            lane_lengths,
        }
    }
}
