use glam::DVec2;
use roadlens_geometry::{Cubic, Curve, Piecewise, sort_by_number};
use roadlens_network::{ReferenceLine, Strip, Strips};
use roadlens_source::{Element, MAX_COORDINATE, Severity, Span};

use super::values::{MAX_LENGTH, cubic, profile, records};
use crate::rules;

/// This is about 160 whole turns.
const MAX_TURN: f64 = 1000.0;

/// Returns the curves in order of s, and their spans.
pub fn plan(road: Element) -> (Piecewise<Curve>, Vec<Span>) {
    let mut next_s = 0.0;
    let record = |element: Element| {
        let s = if element.text("s").is_some() {
            element.number("s")?
        } else {
            element
                .warning(rules::MISSING, format!("<geometry> has no s; {next_s}, the end of the one before, is used"));
            next_s
        };
        let length = element.number("length")?;
        next_s = s + length;
        Some(((s + 0.0, geometry(element, length)?), element.span()))
    };
    let mut records: Vec<_> = road.grandchildren("planView", "geometry").filter_map(record).collect();
    sort_by_number(&mut records, |((s, _), _)| *s);
    let (curves, spans): (Vec<_>, _) = records.into_iter().unzip();
    (curves.into_iter().collect(), spans)
}

fn geometry(element: Element, length: f64) -> Option<Curve> {
    let [x, y, heading] = ["x", "y", "hdg"].map(|name| element.number_or_zero(name));
    let origin = DVec2::new(x?, y?);
    if length <= 1e-12 {
        let message = format!("<geometry> has length {length}; expected over 0, and it is left out");
        element.report(
            Severity::Warning.only_if(Severity::of_mismatch(length).is_some()),
            rules::EMPTY_GEOMETRY,
            message,
        );
        return None;
    }
    if origin.abs().max_element() > MAX_COORDINATE {
        element.error(rules::LIMIT, format!("<geometry> is over {MAX_COORDINATE} m from the origin, and is left out"));
        return None;
    }
    Some(bounded_curve(element, length)?.placed(origin, heading?))
}

/// Returns the curve inside an element, at the origin.
pub fn bounded_curve(element: Element, length: f64) -> Option<Curve> {
    let curve = curve(element, length)?;
    let is_wound = curve.winding_rate().is_some_and(|rate| rate * length > MAX_TURN);
    let reach = curve.pose(0.0).position.length() + curve.true_length();
    let is_within_limits = length <= MAX_LENGTH && reach <= MAX_LENGTH && !is_wound;
    if !is_within_limits {
        let limits = format!("{MAX_LENGTH} m long or {MAX_TURN} rad of turning");
        element.error(rules::LIMIT, format!("<{}> is over {limits}, and is left out", element.name()));
    }
    is_within_limits.then_some(curve)
}

fn curve(geometry: Element, length: f64) -> Option<Curve> {
    for shape in geometry.elements() {
        let number = |name| shape.number_or_zero(name);
        return Some(match shape.name().to_ascii_lowercase().as_str() {
            "line" => Curve::arc(0.0, length),
            "arc" => Curve::arc(number("curvature")?, length),
            "spiral" => {
                let ends = [["curvStart", "curvatureStart"], ["curvEnd", "curvatureEnd"]];
                let [start, end] = ends.map(|names| number_by_either(shape, names));
                Curve::spiral([start?, end?], length)
            }
            "poly3" => Curve::graph(cubic(shape, ["a", "b", "c", "d"])?, length),
            "parampoly3" => {
                let coordinates = [cubic(shape, ["aU", "bU", "cU", "dU"])?, cubic(shape, ["aV", "bV", "cV", "dV"])?];
                let last_parameter = shape.choice("pRange", &[("arcLength", length), ("normalized", 1.0)]);
                let curve = Curve::parametric(coordinates, last_parameter.unwrap_or(1.0), length);
                if curve.true_length() <= 0.0 {
                    shape.error(rules::EMPTY_GEOMETRY, "<paramPoly3> is a single point and is left out".into());
                    return None;
                }
                curve
            }
            _ => continue,
        });
    }
    geometry
        .warning(rules::NO_SHAPE, "<geometry> has no line, arc, spiral, poly3 or paramPoly3; a line is used".into());
    Some(Curve::arc(0.0, length))
}

pub fn read(road: Element, lanes: Option<Element>, plan: Piecewise<Curve>, length: f64) -> ReferenceLine {
    let range = [0.0, length];
    let lateral = |name| road.grandchildren("lateralProfile", name);
    ReferenceLine {
        plan,
        elevation: profile(road.grandchildren("elevationProfile", "elevation"), "s", range),
        roll: profile(lateral("superelevation"), "s", range),
        lane_offset: profile(lanes.into_iter().flat_map(|lanes| lanes.children("laneOffset")), "s", range),
        crossfall: ["left", "right"]
            .map(|other| profile(lateral("crossfall").filter(|fall| !fall.has("side", other)), "s", range)),
        relief: relief(lateral("shape")),
        strips: lateral("crossSectionSurface").next().map(|surface| strips(surface, range)),
        ..ReferenceLine::default()
    }
}

fn strips(surface: Element, range: [f64; 2]) -> Strips {
    let along = |holder: Element, name| profile(holder.grandchildren(name, "coefficients"), "s", range);
    let strip = |id: f64| {
        let element = surface.grandchildren("surfaceStrips", "strip").find(|strip| strip.peek("id") == Some(id))?;
        Some(Strip {
            coefficients: ["constant", "linear", "quadratic", "cubic"].map(|name| along(element, name)),
            width: element.child("width").map(|_| along(element, "width")),
            is_relative: element.has("mode", "relative"),
        })
    };
    let sides = [[-1.0, -2.0], [1.0, 2.0]].map(|ids| ids.into_iter().filter_map(strip).collect());
    Strips { offset: along(surface, "tOffset"), sides }
}

fn relief<'a>(shapes: impl Iterator<Item = Element<'a>>) -> Piecewise<Piecewise<Cubic>> {
    /// The last cubic of a cross-section is checked this far to the left.
    const REACH: f64 = 50.0;
    let shapes = records(shapes, "s", 0.0, Some);
    let cross_sections = shapes.records().chunk_by(|a, b| a.0 == b.0);
    cross_sections
        .map(|same_s| (same_s[0].0, profile(same_s.iter().map(|(_, shape)| *shape), "t", [0.0, REACH])))
        .collect()
}

/// Reads a required number, by its own name or by the one that some writers use.
fn number_by_either(element: Element, [name, misspelt]: [&str; 2]) -> Option<f64> {
    if element.text(name).is_some() || element.text(misspelt).is_none() {
        return element.number_or_zero(name);
    }
    element.warning(rules::MISSPELT, format!("<{}> has {misspelt}, which is read as {name}", element.name()));
    element.optional_number(misspelt)
}
