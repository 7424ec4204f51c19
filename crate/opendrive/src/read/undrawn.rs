//! Counts the elements that make no difference to the picture or to the inspector.

use roadlens_source::{Element, Tally};

/// For each element that is read, in lower case, those inside it that are.
fn read_inside(name: &str) -> &'static [&'static str] {
    match name {
        "opendrive" => &["road", "junction", "header", "controller", "station", "georeference"],
        "header" => &["georeference", "offset"],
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
        "lane" => &["width", "roadmark", "link", "height", "speed", "border"],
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
        "signal" => &["validity", "dependency", "reference", "positionroad", "positioninertial", "staticboard"],
        "staticboard" => &["sign"],
        "signalreference" | "objectreference" | "bridge" | "tunnel" => &["validity"],
        "controller" => &["control"],
        "junction" => &[
            "connection",
            "controller",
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

fn descend(element: Element, name: &str, has_temporary_lanes: bool, tally: &mut Tally) {
    for child in element.elements() {
        match read_inside(name).iter().find(|known| child.is(known)) {
            Some(&"lanes") if child.has("layer", "temporary") && !has_temporary_lanes => {
                tally.add("temporary <lanes>", 1)
            }
            Some(known) => descend(child, known, has_temporary_lanes, tally),
            None if child.is("userData") => tally.add("<userData>", 1),
            None => tally.add(&format!("<{}> in <{}>", child.name(), element.name()), 1),
        }
    }
}

pub fn count(root: Element, has_temporary_lanes: bool) -> Tally {
    let mut tally = Tally::default();
    descend(root, "opendrive", has_temporary_lanes, &mut tally);
    tally
}
