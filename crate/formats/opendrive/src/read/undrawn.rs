//! Counts the elements that make no difference to the picture or to the inspector.

use roadlens_source::{Element, NameCounts};

use crate::vocabulary::{has_temporary_end, is_temporary};

/// Returns the children that are read inside an element. All names are in lower case.
fn read_inside(name: &str) -> &'static [&'static str] {
    match name {
        "opendrive" => &["road", "junction", "header", "controller", "station", "georeference"],
        "header" => &["georeference", "offset", "defaultregulations"],
        "defaultregulations" => &["roadregulations", "signalregulations"],
        "roadregulations" | "signalregulations" | "sign" => &["semantics"],
        "semantics" => &[
            "speed",
            "priority",
            "prohibited",
            "supplementaryallows",
            "supplementaryprohibits",
            "supplementarydistance",
            "supplementarytime",
            "supplementaryenvironment",
        ],
        "prohibited" | "supplementaryallows" | "supplementaryprohibits" => &["vehicle", "person"],
        "vehicle" | "person" => &["type"],
        "access" => &["restriction"],
        "road" => &[
            "link",
            "type",
            "planview",
            "elevationprofile",
            "lateralprofile",
            "lanes",
            "objects",
            "signals",
            "surface",
            "railroad",
        ],
        "link" => &["predecessor", "successor"],
        "type" => &["line", "speed"],
        "planview" => &["geometry"],
        "geometry" | "curvelocal" => &["line", "arc", "spiral", "parampoly3", "poly3"],
        "elevationprofile" | "elevationgrid" => &["elevation"],
        "lateralprofile" => &["superelevation", "shape", "crossfall", "crosssectionsurface"],
        "crosssectionsurface" => &["toffset", "surfacestrips"],
        "surfacestrips" => &["strip"],
        "strip" => &["width", "constant", "linear", "quadratic", "cubic"],
        "toffset" | "width" | "constant" | "linear" | "quadratic" | "cubic" => &["coefficients"],
        "lanes" => &["lanesection", "laneoffset"],
        "lanesection" => &["left", "center", "right"],
        "left" | "center" | "right" => &["lane"],
        "lane" => &["width", "roadmark", "link", "height", "speed", "border", "access"],
        "roadmark" => &["type", "explicit", "sway"],
        "explicit" => &["line"],
        "objects" => &["object", "objectreference", "bridge", "tunnel"],
        "object" => {
            &["repeat", "outline", "outlines", "skeleton", "markings", "borders", "validity", "parkingspace", "surface"]
        }
        "outlines" => &["outline"],
        "outline" => &["cornerroad", "cornerlocal", "curvelocal", "markings"],
        "skeleton" => &["polyline"],
        "polyline" => &["vertexroad", "vertexlocal"],
        "markings" => &["marking"],
        "borders" => &["border"],
        "marking" | "border" => &["cornerreference"],
        "signals" => &["signal", "signalreference"],
        "signal" => {
            &["validity", "dependency", "reference", "positionroad", "positioninertial", "staticboard", "semantics"]
        }
        "staticboard" => &["sign"],
        "signalreference" | "objectreference" | "bridge" | "tunnel" => &["validity"],
        "controller" => &["control"],
        "junction" => &[
            "connection",
            "controller",
            "priority",
            "crosspath",
            "roadsection",
            "boundary",
            "elevationgrid",
            "planview",
            "objects",
            "object",
            "surface",
        ],
        "connection" => &["lanelink", "predecessor", "successor"],
        "crosspath" => &["startlanelink", "endlanelink"],
        "boundary" => &["segment"],
        "station" => &["platform"],
        "platform" => &["segment"],
        _ => &[],
    }
}

/// `parent` is in lower case, and `written` is the same as the file has it.
fn descend(element: Element, [parent, written]: [&str; 2], has_temporary_lanes: bool, tally: &mut NameCounts) {
    match read_inside(parent).iter().find(|known| element.is(known)) {
        Some(&"lanes") if is_temporary(element) && !has_temporary_lanes => tally.add("temporary <lanes>", 1),
        Some(&"lanelink") if has_temporary_end(element) => tally.add("<laneLink> of a temporary lane", 1),
        Some(&known) => {
            for child in element.elements() {
                descend(child, [known, element.name()], has_temporary_lanes, tally);
            }
        }
        None if element.is("include") => {
            let file = element.text("file").unwrap_or_default();
            element.error(
                crate::rules::DANGLING,
                format!("\"{file}\" is not read; expected its text in place of the <include>"),
            );
        }
        None if element.is("userData") => tally.add("<userData>", 1),
        None => tally.add(&format!("<{}> in <{written}>", element.name()), 1),
    }
}

/// Counts the undrawn elements in a child of the root.
pub fn count(element: Element, has_temporary_lanes: bool, tally: &mut NameCounts) {
    descend(element, ["opendrive", "OpenDRIVE"], has_temporary_lanes, tally);
}
