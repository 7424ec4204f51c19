//! Reads values that several kinds of element share.

use glam::DVec3;
use roadlens_geometry::{Cubic, Piecewise};
use roadlens_network::{End, KILOMETRES_PER_HOUR, MILES_PER_HOUR, RuleSource, Ruling, SpeedLimit};
use roadlens_source::{Element, Severity};

use crate::{
    model::{Stretch, Validity},
    rules, vocabulary,
};

/// This is a thousand kilometres.
pub const MAX_LENGTH: f64 = 1e6;
/// No width, offset or height of a road comes near this.
pub const MAX_PROFILE_VALUE: f64 = 1e5;

/// These attributes may be as large as a road is long.
const ALONG_ROAD: [&str; 6] = ["s", "sStart", "length", "spaceLength", "startOffset", "stopOffset"];

/// Reads an optional length or angle. One beyond the limit is reported and left out.
pub fn bounded(element: Element, name: &str) -> Option<f64> {
    let value = element.optional_number(name)?;
    let limit = if ALONG_ROAD.contains(&name) { MAX_LENGTH } else { MAX_PROFILE_VALUE };
    if value.abs() > limit {
        element.error(rules::LIMIT, format!("<{}> has {name} beyond {limit}, which is left out", element.name()));
    }
    Some(value).filter(|value| value.abs() <= limit)
}

/// Reads three [`bounded`] numbers, with 0 for any that is left out.
pub fn triple(element: Element, names: [&str; 3]) -> DVec3 {
    names.map(|name| bounded(element, name).unwrap_or(0.0)).into()
}

pub fn text_or_empty(element: Element, name: &str) -> String {
    element.text(name).unwrap_or_default().to_owned()
}

/// Reads the validity among the permanent lanes.
pub fn validity(element: Element) -> Validity {
    validity_in_layer(element, false)
}

pub fn validity_in_layer(element: Element, is_temporary: bool) -> Validity {
    let lanes = |validity: Element| Some([validity.integer("fromLane")?, validity.integer("toLane")?]);
    element
        .children("validity")
        .filter(|each| vocabulary::is_temporary(*each) == is_temporary)
        .filter_map(lanes)
        .collect()
}

pub fn cubic(element: Element, names: [&str; 4]) -> Option<Cubic> {
    let [a, b, c, d] = names.map(|name| element.number_or_zero(name));
    Some(Cubic([a?, b?, c?, d?]))
}

/// Reads elements into records. Each starts at `origin` plus its attribute `start`.
pub fn records<'a, T>(
    elements: impl Iterator<Item = Element<'a>>,
    start: &str,
    origin: f64,
    read: impl Fn(Element<'a>) -> Option<T>,
) -> Piecewise<T> {
    let mut latest = f64::NEG_INFINITY;
    let record = |element: Element<'a>| {
        let s = element.number_or_zero(start)?;
        if s < latest {
            let message = format!(
                "<{}> at {start}={s:?} follows one at {latest:?}; expected rising {start}, so they are sorted",
                element.name()
            );
            let matters = Severity::of_mismatch(latest - s).is_some();
            element.report(Severity::Warning.only_if(matters), rules::UNSORTED, message);
        }
        latest = s;
        Some((origin + s, read(element)?))
    };
    elements.filter_map(record).collect()
}

/// Reads cubics over a range that ends at `end`. `check` sees each one's least value, and can ask for its s.
pub fn checked_profile<'a>(
    elements: impl Iterator<Item = Element<'a>>,
    start: &str,
    [origin, end]: [f64; 2],
    check: impl Fn(Element, f64, &dyn Fn() -> f64),
) -> Piecewise<Cubic> {
    let all = records(elements, start, origin, |element| {
        // Only `<coefficients>` may leave out those that are 0.
        let sparse = || Cubic(["a", "b", "c", "d"].map(|name| element.optional_number(name).unwrap_or(0.0)));
        Some((if element.is("coefficients") { sparse() } else { cubic(element, ["a", "b", "c", "d"])? }, element))
    });
    let mut kept = Vec::with_capacity(all.records().len());
    let mut was_dropped = false;
    for ([from, to], (cubic, element)) in all.spans(end) {
        let (low, high) = cubic.range((to - from).max(0.0));
        if low.abs().max(high.abs()) <= MAX_PROFILE_VALUE {
            check(*element, low, &|| from + cubic.lowest_place((to - from).max(0.0)));
            kept.push((from, *cubic));
            was_dropped = false;
            continue;
        }
        element.error(rules::LIMIT, format!("<{}> grows beyond {MAX_PROFILE_VALUE} and is left out", element.name()));
        // The record before was only checked up to here, so it is held, not continued.
        if let (Some(&(start, before)), false) = (kept.last(), was_dropped) {
            kept.push((from, Cubic::constant(before.value(from - start))));
        }
        was_dropped = true;
    }
    kept.into_iter().collect()
}

pub fn profile<'a>(elements: impl Iterator<Item = Element<'a>>, start: &str, range: [f64; 2]) -> Piecewise<Cubic> {
    checked_profile(elements, start, range, |_, _, _| ())
}

/// Each unit is paired with its size in m/s.
pub const SPEED_UNITS: [(&str, f64); 3] = [("m/s", 1.0), ("km/h", KILOMETRES_PER_HOUR), ("mph", MILES_PER_HOUR)];

/// Reads a limit, or returns `None` if it is left open, which some writers say with 0. `name` labels its source.
pub fn speed(element: Element, name: &'static str) -> Option<Ruling<SpeedLimit>> {
    let value = if element.has("max", "no limit") {
        SpeedLimit::Unlimited
    } else if element.has("max", "undefined") {
        return None;
    } else {
        let unit = element.choice("unit", &SPEED_UNITS).unwrap_or(1.0);
        SpeedLimit::Max(element.optional_number("max").filter(|speed| *speed > 0.0)? * unit)
    };
    Some(Ruling { value, source: RuleSource::Record(name, element.span()) })
}

pub fn contact(element: Element) -> Option<End> {
    element.choice("contactPoint", &[("start", End::Start), ("end", End::End)])
}

/// Returns the first `limit` elements, and reports the one after them.
pub fn at_most<'a>(limit: usize, elements: impl Iterator<Item = Element<'a>>) -> impl Iterator<Item = Element<'a>> {
    elements.enumerate().map_while(move |(index, element)| {
        if index == limit {
            let message = format!("there are over {limit} <{}> here; this and the rest are left out", element.name());
            element.error(rules::LIMIT, message);
        }
        (index < limit).then_some(element)
    })
}

/// Reads an s, which is a number or a word for one of the road's ends.
pub fn station(element: Element, name: &str) -> Option<f64> {
    let ends = [("start", 0.0), ("begin", 0.0), ("end", MAX_LENGTH)];
    ends.into_iter().find(|(word, _)| element.has(name, word)).map(|(_, s)| s).or_else(|| element.number(name))
}

/// `road` is the attribute that names the road.
pub fn stretch(element: Element, road: &str) -> Option<Stretch> {
    let road = element.text(road)?.to_owned();
    Some(Stretch { road, range: [station(element, "sStart")?, station(element, "sEnd")?], span: element.span() })
}
