//! What tags mean to a car, as Lanelet2's own rules have it.

use roadlens_network::LaneKind;
use roadlens_source::{Findings, parse_number};

use crate::{model::Relation, rules, tags::Tags};

const KILOMETRES_PER_HOUR: f64 = 1.0 / 3.6;
const MILES_PER_HOUR: f64 = 0.44704;

pub fn lane_kind(lanelet: &Relation, findings: &Findings) -> LaneKind {
    let tags = &lanelet.tags;
    let by_subtype = match tags.word("subtype").as_str() {
        "" | "road" | "highway" | "play_street" | "exit" => LaneKind::Driving,
        "bus_lane" | "emergency_lane" | "rail" => LaneKind::Transit,
        "bicycle_lane" => LaneKind::Biking,
        "road_shoulder" => LaneKind::Shoulder,
        "crosswalk" => LaneKind::Crosswalk,
        "walkway" | "shared_walkway" | "stairs" | "pedestrian_lane" => LaneKind::Sidewalk,
        unknown => {
            if !tags.has_key_starting("participant") {
                let message =
                    format!("lanelet {} has the unknown subtype \"{unknown}\", which is closed to cars", lanelet.id);
                findings.warning(lanelet.span, rules::UNKNOWN, message);
            }
            LaneKind::Restricted
        }
    };
    if !tags.has_key_starting("participant") {
        return by_subtype;
    }
    // Any such tag replaces all that the subtype allows.
    let admits = |who: &str| tags.flag(&format!("participant:{who}")).or(tags.flag("participant")) == Some(true);
    match by_subtype {
        _ if admits("vehicle") => LaneKind::Driving,
        LaneKind::Driving if admits("bicycle") => LaneKind::Biking,
        LaneKind::Driving if admits("pedestrian") => LaneKind::Sidewalk,
        LaneKind::Driving => LaneKind::Restricted,
        other => other,
    }
}

pub fn is_two_way(tags: &Tags) -> bool {
    tags.flag("one_way").or(tags.flag("one_way:vehicle")) == Some(false)
}

/// Whether a way may be crossed toward its own right, and toward its left.
pub fn crossings(way: &Tags) -> [bool; 2] {
    if let Some(both) = way.flag("lane_change") {
        return [both; 2];
    }
    let [right, left] = ["lane_change:right", "lane_change:left"].map(|key| way.flag(key));
    if right.is_some() || left == Some(true) {
        return [right, left].map(|flag| flag == Some(true));
    }
    match way.word("subtype").as_str() {
        _ if !way.is("type", "line_thin") && !way.is("type", "line_thick") => [false; 2],
        "dashed" => [true; 2],
        "dashed_solid" => [true, false],
        "solid_dashed" => [false, true],
        _ => [false; 2],
    }
}

/// In m/s, from a number with a unit or in km/h, or from a German sign's code.
pub fn speed(text: &str) -> Option<f64> {
    let text = text.to_ascii_lowercase();
    let by_sign = match text.split_once('-').unwrap_or((&text, "")) {
        ("de274" | "de274_1", "") => "30",
        ("de310", "") => "50",
        ("de274" | "de274_1", limit) => limit,
        _ => &text,
    };
    let (number, unit) = by_sign.split_at(by_sign.find(char::is_alphabetic).unwrap_or(by_sign.len()));
    let unit = match unit {
        "" | "km/h" | "kmh" | "kph" | "kmph" => KILOMETRES_PER_HOUR,
        "mph" | "m/h" => MILES_PER_HOUR,
        "m/s" | "mps" => 1.0,
        _ => return None,
    };
    Some(parse_number(number.trim())? * unit).filter(|speed| *speed >= 0.0)
}
