use std::sync::Arc;

use roadlens_network::End;
use roadlens_source::Element;

use super::{
    lanes, object, reference_line, signal,
    values::{MAX_LENGTH, contact, records, speed, text_or_empty},
};
use crate::{
    model::{Road, RoadLink},
    rules,
    vocabulary::{junction_of, link_name, permanent_lanes, temporary_lanes},
};

/// The limit exists because every lane's name holds a copy of the id.
const MAX_ID_BYTES: usize = 200;

pub fn read(road: Element, has_temporary_lanes: bool) -> Option<Road> {
    // Each layer has its own lane offset, and so needs a reference line of its own.
    let temporary =
        temporary_lanes(road).filter(|_| has_temporary_lanes).and_then(|lanes| with_lanes(road, Some(lanes)));
    let permanent = with_lanes(road, permanent_lanes(road))?;
    Some(Road {
        signals: road.children("signals").flat_map(Element::elements).filter_map(signal::read).collect(),
        roadside: object::roadside(road),
        temporary: temporary.map(|road| Box::new(Road { is_temporary: true, ..road })),
        ..permanent
    })
}

fn with_lanes(road: Element, lanes: Option<Element>) -> Option<Road> {
    let id = road.required("id")?;
    if id.len() > MAX_ID_BYTES {
        road.error(rules::LIMIT, format!("<road> has an id of over {MAX_ID_BYTES} bytes, and is left out"));
        return None;
    }
    let (plan, geometries) = reference_line::plan(road);
    let Some(plan_end) = plan.records().last().map(|(s, curve)| s + curve.length()) else {
        road.error(rules::NO_GEOMETRY, format!("road {id} has no usable <geometry> and is left out"));
        return None;
    };
    let length = road.optional_number("length").filter(|length| (f64::MIN_POSITIVE..=MAX_LENGTH).contains(length));
    let length = length.unwrap_or_else(|| {
        let length = plan_end.clamp(0.0, MAX_LENGTH);
        let message =
            format!("road {id} has no length between 0 and {MAX_LENGTH} m; {length}, from its geometry, is used");
        road.warning(rules::LENGTH, message);
        length
    });
    if road.text("junction").is_none() {
        road.note(rules::ASSUMED, format!("road {id} has no junction attribute; -1 is used"));
    }
    let keeps_left = road.choice("rule", &[("RHT", false), ("LHT", true)]);
    let types = records(road.children("type"), "s", 0.0, Some);
    let types = || types.records().iter();
    Some(Road {
        id: id.to_owned(),
        name: text_or_empty(road, "name"),
        junction: junction_of(road).map(str::to_owned),
        length,
        keeps_left,
        links: End::BOTH.map(|end| road.grandchildren("link", link_name(end)).next().and_then(link)),
        types: types()
            .map(|(s, kind)| (*s, (text_or_empty(*kind, "type").to_ascii_lowercase(), kind.span())))
            .collect(),
        speed_limits: types()
            .map(|(s, kind)| (*s, kind.child("speed").and_then(|it| speed(it, "the road's <speed>"))))
            .collect(),
        reference_line: Arc::new(reference_line::read(road, lanes, plan, length)),
        geometries,
        sections: lanes.map(|lanes| lanes::read(lanes, length, keeps_left)).unwrap_or_default(),
        signals: Vec::new(),
        roadside: Default::default(),
        temporary: None,
        is_temporary: false,
        span: road.span(),
    })
}

fn link(element: Element) -> Option<RoadLink> {
    let is_junction = element.choice("elementType", &[("road", false), ("junction", true)]);
    let contact = if is_junction == Some(true) { None } else { contact(element) };
    Some(RoadLink {
        is_junction: is_junction.or(element.text("elementType").is_none().then_some(false))?,
        id: element.required("elementId")?.to_owned(),
        contact,
        contact_s: element.optional_number("elementS"),
        span: element.span(),
    })
}
