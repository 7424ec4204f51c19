//! Interprets tags for each participant, by Lanelet2's own rules for Germany.

use roadlens_network::{
    KILOMETRES_PER_HOUR, LaneKind, MILES_PER_HOUR, Participant, Participants, RuleSource, Ruling, SignCode, SignKind,
    SignStyle, SpeedLimit,
};
use roadlens_source::{Findings, Span, parse_number};

use crate::{default_speeds, model::Relation, rules, tags::Tags};

/// Returns the suffixes of a participant's tags, from the most general to the most specific. Lanelet2 takes the first
/// that is there.
pub fn suffixes(who: Participant) -> &'static [&'static str] {
    match who {
        Participant::Car | Participant::Carpool => &["vehicle", "vehicle:car"],
        Participant::Bus => &["vehicle", "vehicle:bus"],
        Participant::Taxi => &["vehicle", "vehicle:taxi"],
        Participant::Truck => &["vehicle", "vehicle:truck"],
        Participant::Motorcycle => &["vehicle", "vehicle:motorcycle"],
        Participant::Emergency => &["vehicle", "vehicle:emergency"],
        Participant::Rail => &["train"],
        Participant::Pedestrian => &["pedestrian"],
        Participant::Bicycle => &["bicycle"],
    }
}

/// Returns the value of a tag such as `one_way:bicycle`.
pub fn for_participant<'a>(tags: &Tags<'a>, key: &str, who: Participant) -> Option<&'a str> {
    suffixes(who).iter().find_map(|suffix| tags.text_of_parts(key, suffix))
}

/// Returns the users and the kind of lane for a subtype, or `None` if the subtype is unknown.
fn by_subtype(subtype: &str) -> Option<(Participants, LaneKind)> {
    use Participant::*;
    Some(match subtype {
        "road" => (Participants::VEHICLES, LaneKind::Driving),
        "" | "highway" => (Participants::MOTOR_VEHICLES, LaneKind::Driving),
        "play_street" | "exit" => (Participants::VEHICLES.with(Pedestrian), LaneKind::Driving),
        "bus_lane" => (Participants::of(&[Bus, Taxi, Emergency]), LaneKind::Transit),
        "emergency_lane" => (Emergency.into(), LaneKind::Transit),
        "rail" => (Rail.into(), LaneKind::Transit),
        "bicycle_lane" => (Bicycle.into(), LaneKind::Biking),
        "road_shoulder" => (Participants::NONE, LaneKind::Shoulder),
        "crosswalk" => (Pedestrian.into(), LaneKind::Crosswalk),
        "walkway" | "stairs" | "pedestrian_lane" => (Pedestrian.into(), LaneKind::Sidewalk),
        "shared_walkway" => (Participants::of(&[Pedestrian, Bicycle]), LaneKind::Sidewalk),
        _ => return None,
    })
}

/// Returns who may use a lanelet, and its kind of lane.
pub fn access(lanelet: &Relation, findings: &Findings) -> (Ruling<Participants>, LaneKind) {
    let (tags, subtype) = (&lanelet.tags, lanelet.tags.word("subtype"));
    let known = by_subtype(&subtype);
    let (value, kind) = known.unwrap_or((Participants::NONE, LaneKind::Restricted));
    if !tags.has_key_starting("participant") {
        if known.is_none() {
            let message =
                format!("lanelet {} has the unknown subtype \"{subtype}\", which is closed to all", lanelet.id);
            findings.warning(lanelet.span, rules::UNKNOWN, message);
        }
        return (Ruling { value, source: RuleSource::LaneType }, kind);
    }
    // Any `participant` tag replaces all that the subtype allows.
    let flag = |who| tags.text("participant").or(for_participant(tags, "participant", who)).and_then(Tags::as_flag);
    let value: Participants = Participants::ALL.iter().filter(|who| flag(*who) == Some(true)).collect();
    let kind = match (kind, value.first()) {
        (_, Some(Participant::Car)) => LaneKind::Driving,
        (LaneKind::Driving, _) if value.intersects(Participants::MOTOR_VEHICLES) => LaneKind::Transit,
        (LaneKind::Driving, _) if value.contains(Participant::Bicycle) => LaneKind::Biking,
        (LaneKind::Driving, Some(Participant::Pedestrian)) => LaneKind::Sidewalk,
        (LaneKind::Driving, _) => LaneKind::Restricted,
        (other, _) => other,
    };
    (Ruling { value, source: RuleSource::Record("its participant tags", lanelet.span) }, kind)
}

/// Returns who may take a lanelet both ways.
pub fn two_way(tags: &Tags, span: Span) -> Ruling<Participants> {
    let source = RuleSource::Record("its one_way tag", span);
    if let Some(is_one_way) = tags.flag("one_way") {
        return Ruling { value: if is_one_way { Participants::NONE } else { Participants::ALL }, source };
    }
    if !tags.has_key_starting("one_way") {
        return Ruling { value: Participant::Pedestrian.into(), source: RuleSource::Default("Lanelet2's default") };
    }
    let is_free = |who: &Participant| for_participant(tags, "one_way", *who).and_then(Tags::as_flag) == Some(false);
    Ruling { value: Participants::ALL.iter().filter(is_free).collect(), source }
}

/// Returns the limit for motor vehicles where nothing states one.
pub fn default_limit(tags: &Tags) -> Option<SpeedLimit> {
    let max = |speed: f64| Some(SpeedLimit::Max(speed * KILOMETRES_PER_HOUR));
    match (tags.word("subtype").as_str(), tags.word("location").as_str()) {
        ("" | "road" | "bus_lane" | "exit", "" | "urban") => max(default_speeds::URBAN),
        ("" | "road" | "bus_lane", "nonurban") => max(default_speeds::NONURBAN),
        ("highway", "" | "urban" | "nonurban") => {
            Some(SpeedLimit::Advised(default_speeds::HIGHWAY * KILOMETRES_PER_HOUR))
        }
        ("play_street", "" | "urban" | "nonurban") => max(default_speeds::PLAY_STREET),
        _ => None,
    }
}

/// Returns whether a way may be crossed toward its own right, and toward its left.
pub fn crossings(way: &Tags) -> [bool; 2] {
    if way.text("lane_change").is_some() {
        return [way.flag("lane_change") == Some(true); 2];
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

/// Parses a number with a unit, or in km/h. Returns it in m/s, with whether Lanelet2 can read it too.
pub fn speed(text: &str) -> Option<(f64, bool)> {
    let lower = text.to_ascii_lowercase();
    let digits = lower.trim_end_matches(|character: char| !character.is_ascii_digit() && character != '.');
    let (unit, is_known) = match lower[digits.len()..].trim() {
        "" | "km/h" | "kmh" => (KILOMETRES_PER_HOUR, true),
        "kph" | "kmph" => (KILOMETRES_PER_HOUR, false),
        "mph" | "m/h" => (MILES_PER_HOUR, true),
        "m/s" | "mps" => (1.0, true),
        _ => return None,
    };
    let speed = Some(parse_number(digits)? * unit).filter(|speed| *speed >= 0.0)?;
    Some((speed, is_known && lower == text && !text.contains(',')))
}

/// Does the same as [`speed`], and also accepts a sign's code.
pub fn posted_speed(text: &str) -> Option<(f64, bool)> {
    let by_code = || {
        let code = SignCode::read(text).filter(|code| matches!(code.kind, SignKind::Speed(_)))?;
        let number = code.number.or((text == "de274").then_some(30))?;
        let unit = if code.style == SignStyle::American { MILES_PER_HOUR } else { KILOMETRES_PER_HOUR };
        let is_listed = number <= 130 && (number % 10 == 0 || number < 20) && text == format!("de274-{number}");
        Some((f64::from(number) * unit, is_listed || ["de274", "de274_1", "de274_1-20", "de310"].contains(&text)))
    };
    speed(text).or_else(by_code)
}
