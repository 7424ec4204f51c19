use glam::DVec2;
use roadlens_geometry::{Cubic, Curve, Piecewise};
use roadlens_network::Spine;
use roadlens_source::Element;

use super::values::{MAX_COORDINATE, cubic, profile, records};

/// A thousand kilometres.
pub const MAX_LENGTH: f64 = 1e6;
/// About 160 whole turns.
const MAX_TURN: f64 = 1000.0;

pub fn plan(road: Element) -> Piecewise<Curve> {
    let mut next_s = 0.0;
    let record = |element: Element| {
        let s = if element.text("s").is_some() {
            element.number("s")?
        } else {
            element
                .warning("value.missing", format!("<geometry> has no s; {next_s}, the end of the one before, is used"));
            next_s
        };
        let length = element.number("length")?;
        next_s = s + length;
        Some((s, geometry(element, length)?))
    };
    road.grandchildren("planView", "geometry").filter_map(record).collect()
}

fn geometry(element: Element, length: f64) -> Option<Curve> {
    let [x, y, heading] = ["x", "y", "hdg"].map(|name| element.number_or_zero(name));
    let origin = DVec2::new(x?, y?);
    if length <= 1e-12 {
        element.warning("geometry.empty", format!("<geometry> has length {length} and is left out"));
        return None;
    }
    let is_within_limits = |curve: &Curve| {
        let bend = [0.0, length].map(|s| curve.pose(s).curvature.abs());
        // A cubic cannot wind, however sharply it bends.
        let can_wind = element.child("arc").or(element.child("spiral")).is_some();
        let is_wound = can_wind && bend[0].max(bend[1]) * length > MAX_TURN;
        let reach = curve.pose(0.0).position.length() + curve.true_length();
        length <= MAX_LENGTH && reach <= MAX_LENGTH && origin.abs().max_element() <= MAX_COORDINATE && !is_wound
    };
    let curve = curve(element, length)?;
    if !is_within_limits(&curve) {
        let limits = format!("{MAX_LENGTH} m long, {MAX_COORDINATE} m from the origin or {MAX_TURN} rad of turning");
        element.error("limit.geometry", format!("<geometry> is over {limits}, and is left out"));
        return None;
    }
    Some(curve.placed(origin, heading?))
}

fn curve(geometry: Element, length: f64) -> Option<Curve> {
    for shape in geometry.elements() {
        let number = |name| shape.number_or_zero(name);
        return Some(match shape.name().to_ascii_lowercase().as_str() {
            "line" => Curve::arc(0.0, length),
            "arc" => Curve::arc(number("curvature")?, length),
            "spiral" => Curve::spiral([number("curvStart")?, number("curvEnd")?], length),
            "poly3" => Curve::graph(cubic(shape, ["a", "b", "c", "d"])?, length),
            "parampoly3" => {
                let coordinates = [cubic(shape, ["aU", "bU", "cU", "dU"])?, cubic(shape, ["aV", "bV", "cV", "dV"])?];
                let last_parameter = shape.choice("pRange", &[("arcLength", length), ("normalized", 1.0)]);
                let curve = Curve::parametric(coordinates, last_parameter.unwrap_or(1.0), length);
                if curve.true_length() <= 0.0 {
                    shape.error("geometry.empty", "<paramPoly3> is a single point and is left out".into());
                    return None;
                }
                curve
            }
            _ => continue,
        });
    }
    geometry.warning("geometry.no-shape", "<geometry> has no known shape; a line is used".into());
    Some(Curve::arc(0.0, length))
}

pub fn read(road: Element, lanes: Option<Element>, plan: Piecewise<Curve>, length: f64) -> Spine {
    let range = [0.0, length];
    let lateral = |name| road.grandchildren("lateralProfile", name);
    Spine {
        plan,
        elevation: profile(road.grandchildren("elevationProfile", "elevation"), "s", range),
        roll: profile(lateral("superelevation"), "s", range),
        lane_offset: profile(lanes.into_iter().flat_map(|lanes| lanes.children("laneOffset")), "s", range),
        crossfall: ["left", "right"]
            .map(|other| profile(lateral("crossfall").filter(|fall| !fall.has("side", other)), "s", range)),
        relief: relief(lateral("shape")),
        ground: Default::default(),
    }
}

fn relief<'a>(shapes: impl Iterator<Item = Element<'a>>) -> Piecewise<Piecewise<Cubic>> {
    /// How far to the left the last cubic of a cross-section is checked.
    const REACH: f64 = 50.0;
    let shapes = records(shapes, "s", 0.0, Some);
    let cross_sections = shapes.records().chunk_by(|a, b| a.0 == b.0);
    cross_sections
        .map(|same_s| (same_s[0].0, profile(same_s.iter().map(|(_, shape)| *shape), "t", [0.0, REACH])))
        .collect()
}
