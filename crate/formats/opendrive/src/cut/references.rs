//! Finds the places where one element names another.

use roadlens_source::Element;

/// A kind of element. Each kind has ids of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Road,
    Junction,
    Signal,
    Object,
    Switch,
    Controller,
    JunctionGroup,
    Station,
    BoardGroup,
}

/// These children of the root only list other elements.
pub const GROUPS: [(&str, Kind); 4] = [
    ("controller", Kind::Controller),
    ("junctionGroup", Kind::JunctionGroup),
    ("station", Kind::Station),
    ("vmsGroup", Kind::BoardGroup),
];

/// Each row has an element, its attributes that hold ids, and the kind that they name unless `elementType` says
/// otherwise.
const REFERENCES: &[(&str, &[&str], Kind)] = &[
    ("predecessor", &["elementId"], Kind::Road),
    ("successor", &["elementId"], Kind::Road),
    ("neighbor", &["elementId"], Kind::Road),
    ("signalReference", &["id"], Kind::Signal),
    ("objectReference", &["id"], Kind::Object),
    ("dependency", &["id"], Kind::Signal),
    ("reference", &["elementId"], Kind::Signal),
    ("positionRoad", &["roadId"], Kind::Road),
    ("mainTrack", &["id"], Kind::Road),
    ("sideTrack", &["id"], Kind::Road),
    ("partner", &["id"], Kind::Switch),
    ("connection", &["incomingRoad", "connectingRoad", "linkedRoad"], Kind::Road),
    ("crossPath", &["crossingRoad", "roadAtStart", "roadAtEnd"], Kind::Road),
    ("priority", &["high", "low"], Kind::Road),
    ("roadSection", &["roadId"], Kind::Road),
    ("segment", &["roadId"], Kind::Road),
    ("controller", &["id"], Kind::Controller),
    ("control", &["signalId"], Kind::Signal),
    ("vmsBoardReference", &["signalId"], Kind::Signal),
    ("junctionReference", &["junction"], Kind::Junction),
];

const ELEMENT_TYPES: [(&str, Kind); 2] = [("junction", Kind::Junction), ("object", Kind::Object)];

/// Returns the ids that an element inside a record names and depends on.
pub fn references(element: Element<'_>) -> impl Iterator<Item = (Kind, &str)> {
    let is_part = move |part: &Element| element.is("connection") || (element.is("switch") && !part.is("partner"));
    let has_parts = element.is("connection") || element.is("switch");
    let parts = element.elements().take_while(move |_| has_parts).filter(is_part);
    [element].into_iter().chain(parts).flat_map(|element| {
        let rows = REFERENCES.iter().filter(move |(name, ..)| element.is(name));
        rows.flat_map(move |&(_, attributes, usual)| {
            let stated = ELEMENT_TYPES.iter().find(|(word, _)| element.has("elementType", word));
            let kind = stated.map_or(usual, |(_, kind)| *kind);
            attributes.iter().filter_map(move |attribute| Some((kind, element.text(attribute)?)))
        })
    })
}
