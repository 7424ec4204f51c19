//! The facts of a map as a whole.

use std::collections::BTreeMap;

use roadlens_geometry::Tolerance;
use roadlens_scene::Bounds;
use roadlens_source::{Span, attributes, unescaped};
use serde::Serialize;

use super::track::centre_length;
use crate::Map;

/// Chords this fine are within a thousandth of their arcs' length.
const TOLERANCE: Tolerance = Tolerance { distance: 0.25, heading: 0.07 };
/// A header is looked for in so many bytes.
const HEAD: usize = 1 << 20;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// As the file has them.
    pub header: Vec<(String, String)>,
    pub georeference: Option<String>,
    /// The least and the greatest x, y and z of the lanes.
    pub extent: Option<[[f64; 3]; 2]>,
    /// Latitude and longitude of its middle.
    pub middle: Option<[f64; 2]>,
    /// Metres of lane centre for each type, longest first.
    pub lane_lengths: Vec<(String, f64)>,
}

impl Map {
    /// The text from the first tag with a name, and where that starts.
    fn text_from(&self, name: &str) -> Option<(usize, &str)> {
        let text = self.source.text();
        let head = &text[..text.floor_char_boundary(HEAD)];
        let is_tag = |rest: &str| rest.starts_with(|next: char| next.is_whitespace() || "/>".contains(next));
        let is_in_comment = |before: &str| before.rfind("<!--") > before.rfind("-->");
        let opening = format!("<{name}");
        let starts = head.match_indices(&opening).map(|(start, _)| start).take(16);
        let mut starts = starts.filter(|at| is_tag(&head[at + opening.len()..]) && !is_in_comment(&head[..*at]));
        starts.next().map(|start| (start, &head[start..]))
    }

    fn header(&self) -> Vec<(String, String)> {
        let tags: &[_] = match self.info().format {
            "opendrive" => &[("header", ""), ("offset", "offset ")],
            "lanelet2" => &[("osm", ""), ("MetaInfo", "")],
            _ => &[],
        };
        let pairs = tags.iter().filter_map(|(tag, prefix)| {
            let (start, rest) = self.text_from(tag)?;
            let span = Span { start: start as u32, end: (start + rest.len()) as u32 };
            Some(attributes(&self.source, span).into_iter().map(move |(key, value)| (format!("{prefix}{key}"), value)))
        });
        pairs.flatten().filter(|(_, value)| !value.is_empty()).collect()
    }

    fn georeference_text(&self) -> Option<String> {
        let (tag, rest) = self.text_from("geoReference")?.1.split_once('>')?;
        let content = rest.split_once("</geoReference").filter(|_| !tag.ends_with('/'))?.0.trim();
        let verbatim = content.strip_prefix("<![CDATA[").and_then(|inner| inner.strip_suffix("]]>"));
        Some(verbatim.map_or_else(|| unescaped(content), |inner| inner.trim().into())).filter(|text| !text.is_empty())
    }

    pub fn summary(&self) -> Summary {
        let network = &self.network;
        let mut lengths: BTreeMap<&str, f64> = BTreeMap::new();
        for lane in network.lane_ids() {
            *lengths.entry(&network[lane].type_name).or_default() += centre_length(network, lane, TOLERANCE);
        }
        let mut lane_lengths: Vec<_> = lengths.into_iter().map(|(name, length)| (name.to_owned(), length)).collect();
        lane_lengths.sort_by(|a, b| b.1.total_cmp(&a.1));
        let rows = network.sections.iter().flat_map(|section| section.sheet(TOLERANCE).rows);
        let bounds = Bounds::around(rows.flat_map(|row| row.points));
        let middle = bounds.and_then(|bounds| self.geographic(bounds.centre().truncate()));
        Summary {
            header: self.header(),
            georeference: self.georeference_text(),
            extent: bounds.map(|bounds| [bounds.min.into(), bounds.max.into()]),
            middle: middle.map(|place| [place.y, place.x]),
            lane_lengths,
        }
    }
}
