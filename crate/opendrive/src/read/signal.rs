use roadlens_network::End;
use roadlens_source::Element;

use super::values::MAX_PROFILE_VALUE;
use crate::{
    model::{Signal, SignalBody},
    rules,
};

/// Reads a `<signal>` or a `<signalReference>`.
pub fn read(element: Element) -> Option<Signal> {
    if !(element.is("signal") || element.is("signalReference")) {
        return None;
    }
    let orientations = [("+", Some(End::Start)), ("-", Some(End::End)), ("none", None)];
    let lanes = |validity: Element| Some([validity.integer("fromLane")?, validity.integer("toLane")?]);
    Some(Signal {
        id: element.text("id").unwrap_or_default().to_owned(),
        s: element.number_or_zero("s")?,
        governs_from: element.choice("orientation", &orientations).flatten(),
        validity: element.children("validity").filter_map(lanes).collect(),
        body: if element.is("signal") { Some(body(element)?) } else { None },
        span: element.span(),
    })
}

fn body(signal: Element) -> Option<SignalBody> {
    let (t, z_offset) = (signal.number_or_zero("t")?, signal.optional_number("zOffset").unwrap_or(0.0));
    if t.abs().max(z_offset.abs()) > MAX_PROFILE_VALUE {
        signal.error(rules::LIMIT, format!("<signal> is over {MAX_PROFILE_VALUE} m from its road and is left out"));
        return None;
    }
    Some(SignalBody {
        type_name: signal.text("type").unwrap_or_default().to_owned(),
        is_dynamic: signal.flag("dynamic"),
        t,
        z_offset,
        heading_offset: signal.optional_number("hOffset").unwrap_or(0.0),
    })
}
