//! Reads objects, bridges, tunnels and platforms.

use glam::DVec3;
use roadlens_geometry::Cubic;
use roadlens_network::Side;
use roadlens_source::Element;

use super::{
    outline,
    values::{MAX_PROFILE_VALUE, bounded, stretch, text_or_empty, triple, validity},
};
use crate::model::{Dimensions, Object, Platform, Repeat, Roadside, Structure};

pub fn roadside(road: Element) -> Roadside {
    let reference =
        |element: Element| (text_or_empty(element, "id"), bounded(element, "s").unwrap_or(0.0), validity(element));
    let structures =
        road.children("objects").flat_map(Element::elements).filter(|each| each.is("bridge") || each.is("tunnel"));
    Roadside {
        objects: road.grandchildren("objects", "object").map(read).collect(),
        references: road.grandchildren("objects", "objectReference").map(reference).collect(),
        structures: structures.map(structure).collect(),
    }
}

pub fn read(element: Element) -> Object {
    let dimensions = Dimensions {
        place: triple(element, ["s", "t", "zOffset"]),
        size: triple(element, ["length", "width", "height"]).max(DVec3::ZERO),
        radius: bounded(element, "radius").unwrap_or(0.0).max(0.0),
    };
    let elements: Vec<_> = element.children("outline").chain(element.grandchildren("outlines", "outline")).collect();
    let outlines: Vec<_> = elements.iter().map(|each| outline::read(*each, dimensions.size.z)).collect();
    let holders =
        [(None, element)].into_iter().chain(elements.iter().enumerate().map(|(index, each)| (Some(index), *each)));
    let markings = holders.flat_map(|(index, holder)| {
        holder.grandchildren("markings", "marking").map(move |each| outline::marking(each, index))
    });
    Object {
        id: text_or_empty(element, "id"),
        name: text_or_empty(element, "name"),
        type_name: text_or_empty(element, "type"),
        subtype: text_or_empty(element, "subtype"),
        dimensions,
        turn: triple(element, ["hdg", "pitch", "roll"]),
        is_square_to_road: element.flag("perpToRoad"),
        repeats: element.children("repeat").map(|each| repeat(each, dimensions)).collect(),
        skeleton: element.grandchildren("skeleton", "polyline").map(outline::polyline).collect(),
        markings: markings.collect(),
        borders: element.grandchildren("borders", "border").map(|each| outline::border(each, &outlines)).collect(),
        outlines,
        validity: validity(element),
        span: element.span(),
    }
}

fn repeat(element: Element, own: Dimensions) -> Repeat {
    let value = |name: &str| bounded(element, name);
    let (s, length) = (value("s").unwrap_or(own.place.x), value("length").unwrap_or(0.0).max(0.0));
    let dimensions = |s: f64, [t, z, length, width, height, radius]: [&str; 6], usual: Dimensions| Dimensions {
        place: DVec3::new(s, value(t).unwrap_or(usual.place.y), value(z).unwrap_or(usual.place.z)),
        size: DVec3::from(
            [(length, usual.size.x), (width, usual.size.y), (height, usual.size.z)]
                .map(|(name, usual)| value(name).filter(|size| *size > 0.0).unwrap_or(usual)),
        ),
        radius: value(radius).unwrap_or(usual.radius).max(0.0),
    };
    let start =
        dimensions(s, ["tStart", "zOffsetStart", "lengthStart", "widthStart", "heightStart", "radiusStart"], own);
    let end = dimensions(s + length, ["tEnd", "zOffsetEnd", "lengthEnd", "widthEnd", "heightEnd", "radiusEnd"], start);
    let [b, c, d] = ["bT", "cT", "dT"].map(value);
    let lateral_cubic = b.or(c).or(d).map(|_| Cubic([Some(start.place.y), b, c, d].map(|part| part.unwrap_or(0.0))));
    Repeat {
        ends: [start, end],
        distance: value("distance").unwrap_or(0.0).max(0.0),
        lateral_cubic: lateral_cubic
            .filter(|cubic| <[f64; 2]>::from(cubic.range(length)).iter().all(|t| t.abs() <= MAX_PROFILE_VALUE)),
        is_straight: element.flag("detachFromReferenceLine"),
    }
}

fn structure(element: Element) -> Structure {
    let [s, length] = ["s", "length"].map(|name| bounded(element, name).unwrap_or(0.0));
    let (id, name) = (text_or_empty(element, "id"), text_or_empty(element, "name"));
    Structure {
        id,
        name,
        is_tunnel: element.is("tunnel"),
        range: [s, s + length],
        validity: validity(element),
        span: element.span(),
    }
}

pub fn platform(element: Element) -> Platform {
    let segment = |each: Element| {
        Some((stretch(each, "roadId")?, if each.has("side", "left") { Side::Left } else { Side::Right }))
    };
    let segments = element.children("segment").filter_map(segment).collect();
    Platform { id: text_or_empty(element, "id"), name: text_or_empty(element, "name"), segments, span: element.span() }
}
