//! The format's vocabulary, which reading, checking, cutting and editing share.

use roadlens_network::{End, RuleSource, Side};
use roadlens_source::Element;

pub fn end_name(end: End) -> &'static str {
    if end == End::Start { "start" } else { "end" }
}

pub fn link_name(end: End) -> &'static str {
    if end == End::Start { "predecessor" } else { "successor" }
}

pub fn side_name(side: Side) -> &'static str {
    if side == Side::Right { "right" } else { "left" }
}

/// Returns the id of the junction that a `<road>` is in.
pub fn junction_of(road: Element<'_>) -> Option<&str> {
    road.text("junction").filter(|id| *id != "-1")
}

/// Returns whether `<lanes>`, or the lane that a link leads to, is in the temporary layer.
pub fn is_temporary(element: Element) -> bool {
    element.has("layer", "temporary")
}

pub fn has_temporary_end(lane_link: Element) -> bool {
    lane_link.has("fromLayer", "temporary") || lane_link.has("toLayer", "temporary")
}

pub fn permanent_lanes(road: Element<'_>) -> Option<Element<'_>> {
    road.children("lanes").find(|lanes| !is_temporary(*lanes))
}

pub fn temporary_lanes(road: Element<'_>) -> Option<Element<'_>> {
    road.children("lanes").find(|lanes| is_temporary(*lanes))
}

/// This names RoadRunner's record of a lane's direction, as the source of a rule.
pub const TRAVEL_DIR: &str = "travelDir in its <userData>";

pub fn is_travel_dir(source: RuleSource) -> bool {
    matches!(source, RuleSource::Record(TRAVEL_DIR, _))
}
