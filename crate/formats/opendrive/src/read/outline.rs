//! Reads an object's outlines and skeleton, and the markings and borders along them.

use glam::DVec3;
use roadlens_geometry::{Tolerance, sample};
use roadlens_network::{Finish, Paint, Stroke};
use roadlens_source::Element;

use super::{
    marks::{self, PAINTS},
    reference_line,
    values::{at_most, bounded, triple},
};
use crate::model::{Corner, EdgeLine, Outline};

/// The time to triangulate an outline can grow with the square of its corners.
const MAX_CORNERS: usize = 5000;
const MAX_CORNERS_PER_CURVE: usize = 200;
const CURVE_TOLERANCE: Tolerance = Tolerance { distance: 0.01, heading: 0.2 };
const USUAL_RADIUS: f64 = 0.1;
const USUAL_BORDER: f64 = 0.15;

const FILLS: &[(&str, Finish)] = &[
    ("grass", Finish::Grass),
    ("concrete", Finish::Concrete),
    ("cobble", Finish::Paving),
    ("pavement", Finish::Paving),
    ("asphalt", Finish::Asphalt),
    ("gravel", Finish::Gravel),
    ("soil", Finish::Timber),
];

fn corner(element: Element, size: f64) -> Corner {
    let is_local = element.name().to_ascii_lowercase().ends_with("local");
    let place = triple(element, if is_local { ["u", "v", "z"] } else { ["s", "t", "dz"] });
    Corner { id: element.text("id").map(str::to_owned), is_local, place, size: size.max(0.0) }
}

/// Returns a curve's corners after its first and before its end, where the next curve starts.
fn curve_corners(element: Element, first: &Corner, is_last: bool) -> Vec<Corner> {
    let length = bounded(element, "length").filter(|length| *length > 1e-6);
    let Some(curve) = length.and_then(|length| reference_line::bounded_curve(element, length)) else {
        return Vec::new();
    };
    let curve = curve.placed(first.place.truncate(), bounded(element, "hdg").unwrap_or(0.0));
    let point = |station: roadlens_geometry::Station| vec![curve.pose(station.s()).position.extend(first.place.z)];
    // A whole turn could hide between the sampler's probes.
    let quarter =
        |part: f64| sample(point, [part, part + 1.0].map(|part| curve.length() * part / 4.0), CURVE_TOLERANCE);
    let mut places: Vec<DVec3> = [0.0, 1.0, 2.0, 3.0]
        .into_iter()
        .flat_map(|part| quarter(part).into_iter().skip(1))
        .map(|row| row.points[0])
        .collect();
    places.pop_if(|_| !is_last);
    let step = places.len().div_ceil(MAX_CORNERS_PER_CURVE).max(1);
    places.into_iter().step_by(step).map(|place| Corner { id: None, place, ..*first }).collect()
}

/// A corner without a height gets the object's height.
pub fn read(outline: Element, height: f64) -> Outline {
    let is_corner = |element: &Element| ["cornerRoad", "cornerLocal", "curveLocal"].iter().any(|name| element.is(name));
    let mut elements = at_most(MAX_CORNERS, outline.elements().filter(is_corner)).peekable();
    let mut corners = Vec::new();
    while let Some(element) = elements.next() {
        let first = corner(element, bounded(element, "height").unwrap_or(height));
        let has_more = element.is("curveLocal") && corners.len() < MAX_CORNERS;
        let more = if has_more { curve_corners(element, &first, elements.peek().is_none()) } else { Vec::new() };
        corners.extend([first].into_iter().chain(more));
    }
    Outline {
        id: outline.text("id").map(str::to_owned),
        corners,
        is_closed: outline.text("closed").map(|_| outline.flag("closed")),
        is_inner: ["false", "0", "no"].iter().any(|no| outline.has("outer", no)),
        finish: FILLS.iter().find(|(name, _)| outline.has("fillType", name)).map(|(_, finish)| *finish),
        is_painted: outline.has("fillType", "paint"),
    }
}

pub fn polyline(polyline: Element) -> Vec<Corner> {
    let radius = |vertex| bounded(vertex, "radius").or(bounded(vertex, "width").map(|width| width / 2.0));
    let vertices = polyline.elements().filter(|vertex| vertex.is("vertexRoad") || vertex.is("vertexLocal"));
    vertices.map(|vertex| corner(vertex, radius(vertex).unwrap_or(USUAL_RADIUS))).collect()
}

fn corner_ids(element: Element) -> Vec<String> {
    at_most(MAX_CORNERS, element.children("cornerReference"))
        .filter_map(|corner| Some(corner.text("id")?.to_owned()))
        .collect()
}

pub fn marking(element: Element, outline: Option<usize>) -> EdgeLine<Stroke> {
    let [dash, gap] = ["lineLength", "spaceLength"].map(|name| bounded(element, name).unwrap_or(0.0));
    let paint = element.choice("color", PAINTS).unwrap_or(Paint::White);
    let sides = [
        ("left", [[-0.5, 0.5], [0.5, 0.5]]),
        ("right", [[-0.5, -0.5], [0.5, -0.5]]),
        ("front", [[0.5, -0.5], [0.5, 0.5]]),
        ("rear", [[-0.5, -0.5], [-0.5, 0.5]]),
    ];
    EdgeLine {
        look: Stroke { pattern: marks::pattern(dash, gap), ..Stroke::solid(marks::width_by_weight(element), paint) },
        outline,
        corners: corner_ids(element),
        side: element.choice("side", &sides),
        insets: ["startOffset", "stopOffset"].map(|name| bounded(element, name).unwrap_or(0.0)),
    }
}

pub fn border(element: Element, outlines: &[Outline]) -> EdgeLine<f64> {
    EdgeLine {
        look: bounded(element, "width").filter(|width| *width > 0.0).unwrap_or(USUAL_BORDER),
        outline: outlines.iter().position(|outline| outline.id.as_deref() == element.text("outlineId")),
        corners: if element.flag("useCompleteOutline") { Vec::new() } else { corner_ids(element) },
        side: None,
        insets: [0.0; 2],
    }
}
