use glam::DVec3;
use roadlens_network::End;
use roadlens_source::{Element, MAX_COORDINATE};

use super::{
    semantics,
    values::{MAX_PROFILE_VALUE, bounded, text_or_empty, triple, validity, validity_in_layer},
};
use crate::{
    model::{Controller, PhysicalPosition, Sign, Signal, SignalBody},
    rules,
};

/// Reads a `<signal>` or a `<signalReference>`.
pub fn read(element: Element) -> Option<Signal> {
    if !(element.is("signal") || element.is("signalReference")) {
        return None;
    }
    let orientations = [("+", Some(End::Start)), ("-", Some(End::End)), ("none", None)];
    Some(Signal {
        id: text_or_empty(element, "id"),
        s: element.number_or_zero("s")?,
        governs_from: element.choice("orientation", &orientations).flatten(),
        validity: validity(element),
        temporary_validity: validity_in_layer(element, true),
        body: if element.is("signal") { Some(Box::new(body(element)?)) } else { None },
        span: element.span(),
    })
}

fn body(signal: Element) -> Option<SignalBody> {
    let (t, z_offset) = (signal.number_or_zero("t")?, signal.optional_number("zOffset").unwrap_or(0.0));
    if t.abs().max(z_offset.abs()) > MAX_PROFILE_VALUE {
        signal.error(rules::LIMIT, format!("<signal> is over {MAX_PROFILE_VALUE} m from its road and is left out"));
        return None;
    }
    let on_board = |element: Element| (sign(element), ["v", "z"].map(|name| bounded(element, name).unwrap_or(0.0)));
    let references = signal
        .children("reference")
        .map(|other| (other.has("elementType", "object"), text_or_empty(other, "elementId")));
    Some(SignalBody {
        sign: sign(signal),
        t,
        z_offset,
        turn: triple(signal, ["hOffset", "pitch", "roll"]),
        physical_position: physical_position(signal),
        on_board: signal.grandchildren("staticBoard", "sign").map(on_board).collect(),
        dependencies: signal.children("dependency").map(|other| text_or_empty(other, "id")).collect(),
        references: references.collect(),
    })
}

fn sign(element: Element) -> Sign {
    Sign {
        type_name: text_or_empty(element, "type"),
        subtype: text_or_empty(element, "subtype"),
        name: text_or_empty(element, "name"),
        value: element.peek("value").filter(|value| *value > 0.0),
        unit: text_or_empty(element, "unit"),
        country: text_or_empty(element, "country"),
        revision: element.peek("countryRevision"),
        semantics: semantics::read(element),
        is_dynamic: element.flag("dynamic"),
        is_invalidated: element.flag("invalidated"),
        length: bounded(element, "length").filter(|length| *length > 0.0),
        size: ["width", "height"].map(|name| bounded(element, name).filter(|size| *size > 0.0)),
    }
}

fn physical_position(signal: Element) -> Option<PhysicalPosition> {
    if let Some(element) = signal.child("positionRoad") {
        let (place, turn) = (triple(element, ["s", "t", "zOffset"]), triple(element, ["hOffset", "pitch", "roll"]));
        return Some(PhysicalPosition { road: Some(element.text("roadId")?.to_owned()), place, turn });
    }
    let element = signal.child("positionInertial")?;
    let place = DVec3::new(element.number("x")?, element.number("y")?, element.number_or_zero("z")?);
    (place.abs().max_element() <= MAX_COORDINATE).then(|| PhysicalPosition {
        road: None,
        place,
        turn: triple(element, ["hdg", "pitch", "roll"]),
    })
}

pub fn controller(element: Element) -> Controller {
    let signals = element.children("control").map(|control| text_or_empty(control, "signalId")).collect();
    Controller { id: text_or_empty(element, "id"), name: text_or_empty(element, "name"), signals, span: element.span() }
}
