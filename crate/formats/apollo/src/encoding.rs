//! Tells how a file holds an Apollo map, from its start.

use roadlens_format::{InputFile, stem_and_extension};
use roadlens_source::{decoded, root_name};

use crate::{model::Kind, protobuf::binary};

pub const MAIN_STEM: &str = "base_map";
/// Apollo makes these from the base map. The first is the same map with fewer points.
pub const DERIVED_STEMS: &[&str] = &["sim_map", "routing_map"];
/// The first road of the dialect starts within this many bytes.
const START_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Binary,
    Text,
    Dialect,
    /// The file is the graph that Apollo's router makes from a map.
    RoutingGraph,
}

impl Encoding {
    /// The name counts only where the content does not tell, so that a damaged map is refused as one.
    pub fn of(file: &InputFile) -> Option<Self> {
        let start = &file.bytes[..file.bytes.len().min(START_BYTES)];
        if let Some(is_graph) = binary::is_routing_graph(start) {
            return Some(if is_graph { Self::RoutingGraph } else { Self::Binary });
        }
        let text = &decoded(start);
        if text.trim_ascii_start().starts_with('<') {
            return is_dialect(text).then_some(Self::Dialect);
        }
        let (stem, extension) = stem_and_extension(&file.name);
        of_text(text).or(match (stem.as_str(), extension.as_str()) {
            ("routing_map", "bin" | "txt") => Some(Self::RoutingGraph),
            (MAIN_STEM | "sim_map", "bin") => Some(Self::Binary),
            (MAIN_STEM | "sim_map", "txt") => Some(Self::Text),
            _ => None,
        })
    }
}

/// The dialect has lists of points where the standard has a plan view.
fn is_dialect(text: &str) -> bool {
    let is_tag = |tag: &str, name: &str| {
        let own = tag.split([' ', '>', '/', '\t', '\r', '\n']).next().unwrap_or_default();
        own.rsplit(':').next().is_some_and(|own| own.eq_ignore_ascii_case(name))
    };
    let telling = text.split('<').find(|tag| ["planView", "pointSet", "routeView"].iter().any(|it| is_tag(tag, it)));
    telling.is_some_and(|tag| !is_tag(tag, "planView"))
        && root_name(text).is_some_and(|root| root.eq_ignore_ascii_case("OpenDRIVE"))
}

fn of_text(text: &str) -> Option<Encoding> {
    let lines = text.lines().filter(|line| !line.trim_ascii_start().starts_with('#'));
    let mut words = lines.flat_map(|line| line.split_inclusive(['{', '<', ':']));
    // A field's name may follow the value before it on one line.
    let name = |part: &str| {
        let mut words = part.split(|it: char| !it.is_alphanumeric() && it != '_');
        words.rfind(|word| !word.is_empty()).unwrap_or_default().to_ascii_lowercase()
    };
    let first = name(words.find(|word| !word.trim_ascii().is_empty())?);
    if first == "hdmap_version" || first == "hdmap_district" {
        return Some(Encoding::RoutingGraph);
    }
    // Many other messages start with a header too.
    let is_of_map = |word| ["projection", "central_curve", "overlap_id", "polygon"].contains(&name(word).as_str());
    ((first == "header" || Kind::named(&first).is_some()) && words.any(is_of_map)).then_some(Encoding::Text)
}
