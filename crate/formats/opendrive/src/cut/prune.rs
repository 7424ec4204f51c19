//! Finds what would dangle in a cut-out.

use roadlens_network::End;
use roadlens_source::{Element, Span};

use super::references::{GROUPS, Kind, references};
use crate::vocabulary::{is_temporary, link_name};

/// These standard elements can hold a reference. Vendors' elements are left alone.
const HOLDERS: [&str; 7] = ["link", "signals", "signal", "objects", "railroad", "switch", "platform"];
/// A temporary section reaches an end of its road if it is within this many metres of it.
const AT_END: f64 = 0.01;

type IsLost<'a> = &'a dyn Fn(Kind, &str) -> bool;

/// Adds the spans to drop from inside an element. Returns false if the element is a list that would be left empty.
pub fn prune(element: Element, is_lost: IsLost, dropped: &mut Vec<Span>) -> bool {
    let dangles = |child: Element| references(child).any(|(kind, id)| is_lost(kind, id));
    let mut has_member = false;
    for child in element.elements() {
        let (count, is_holder) = (dropped.len(), HOLDERS.iter().any(|name| child.is(name)));
        if dangles(child) || (is_holder && !prune(child, is_lost, dropped)) {
            dropped.truncate(count);
            dropped.push(child.span());
        } else {
            has_member |= is_holder || references(child).next().is_some();
        }
    }
    for end in End::BOTH {
        let name = link_name(end);
        if element.is("road") && element.grandchildren("link", name).next().is_some_and(dangles) {
            let links = lanes_at(element, end).into_iter().flat_map(|lane| lane.grandchildren("link", name));
            dropped.extend(links.map(Element::span));
        }
    }
    // Of junctions that share an id, only one is sure to keep a connection.
    if element.is("junction") && element.child("connection").is_some() {
        return !element.children("connection").all(dangles);
    }
    has_member || !(element.is("platform") || GROUPS.iter().any(|(name, _)| element.is(name)))
}

/// Returns the lanes of every layer at an end of a road.
fn lanes_at(road: Element<'_>, end: End) -> Vec<Element<'_>> {
    let start = |section: &Element| section.peek("s").unwrap_or(0.0);
    let reaches_end = |section: &Element| match (end, section.peek("length").zip(road.peek("length"))) {
        (End::Start, _) => start(section) <= AT_END,
        (End::End, lengths) => lengths.is_none_or(|(own, whole)| start(section) + own >= whole - AT_END),
    };
    let mut lanes = Vec::new();
    for layer in road.children("lanes") {
        for side in ["left", "center", "right"] {
            let has_side = |section: &Element| !section.flag("singleSide") || section.child(side).is_some();
            let sections = layer.children("laneSection").filter(has_side);
            let order = |a: &Element, b: &Element| start(a).total_cmp(&start(b));
            let outermost = if end == End::Start { sections.min_by(order) } else { sections.max_by(order) };
            let outermost = outermost.filter(|section| !is_temporary(layer) || reaches_end(section));
            lanes.extend(outermost.into_iter().flat_map(|section| section.grandchildren(side, "lane")));
        }
    }
    lanes
}
