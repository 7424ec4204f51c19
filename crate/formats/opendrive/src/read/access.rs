//! Reads who may use a lane, and in which direction.

use roadlens_geometry::Piecewise;
use roadlens_network::{End, LaneKind, Participant, Participants, RuleSource, Ruling, Side};
use roadlens_source::Element;

use super::values::records;
use crate::{
    model::{Direction, Section},
    vocabulary::{TRAVEL_DIR, is_travel_dir},
};

/// Until 1.8 each restriction had an element of its own. Those whose starts are this close are one rule.
const SAME_START: f64 = 1e-3;

const RESTRICTIONS: &[(&str, Participants)] = {
    use Participant::*;
    &[
        ("passengerCar", Participants::CARS),
        ("bus", Participants::of(&[Bus])),
        ("taxi", Participants::of(&[Taxi])),
        ("HOV", Participants::of(&[Carpool])),
        ("truck", Participants::of(&[Truck])),
        ("trucks", Participants::of(&[Truck])),
        ("motorcycle", Participants::of(&[Motorcycle])),
        ("emergency", Participants::of(&[Emergency])),
        ("bicycle", Participants::of(&[Bicycle])),
        ("pedestrian", Participants::of(&[Pedestrian])),
        // A route through a lane is through traffic, and the cars that use a map drive by themselves.
        ("throughTraffic", Participants::of(&[Car, Carpool, Taxi, Truck, Motorcycle])),
        ("autonomousTraffic", Participants::MOTOR_VEHICLES),
        ("autonomous traffic", Participants::MOTOR_VEHICLES),
        ("simulator", Participants::MOTOR_VEHICLES),
        ("delivery", Participants::NONE),
        ("none", Participants::NONE),
    ]
};

/// Returns the participants that a lane's type admits.
pub fn users(lane: Element, kind: LaneKind) -> Participants {
    use Participant::*;
    match lane.text("type").unwrap_or_default().to_ascii_lowercase().as_str() {
        "shared" => Participants::VEHICLES.with(Pedestrian),
        "hov" => Participants::of(&[Carpool, Bus, Emergency]),
        "bus" => Participants::of(&[Bus, Emergency]),
        "taxi" => Participants::of(&[Taxi, Emergency]),
        "tram" | "rail" => Rail.into(),
        "entry" | "exit" | "onramp" | "offramp" | "connectingramp" | "mwyentry" | "mwyexit" => {
            Participants::MOTOR_VEHICLES
        }
        _ => match kind {
            LaneKind::Driving => Participants::VEHICLES,
            LaneKind::Biking => Bicycle.into(),
            LaneKind::Sidewalk => Pedestrian.into(),
            _ => Participants::NONE,
        },
    }
}

/// Returns the participants that are admitted by `<access>` elements with one start.
fn admitted(elements: &[(f64, Element)], by_type: Participants) -> Participants {
    let (mut allowed, mut denied) = (None::<Participants>, Participants::NONE);
    for (_, access) in elements {
        // Before revision 1.5 there is no `rule`, and a restriction denies.
        let allows = access.choice("rule", &[("allow", true), ("deny", false)]).unwrap_or(false);
        let named = access.children("restriction").map(|each| (each, "type")).chain([(*access, "restriction")]);
        for (element, name) in named.filter(|(element, name)| !element.has(name, "none")) {
            match element.choice(name, RESTRICTIONS) {
                Some(who) if allows => allowed = Some(allowed.unwrap_or_default() | who),
                Some(who) => denied = denied | who,
                None => {}
            }
        }
    }
    // Allowing some vehicles bans all others, but a pavement keeps its pedestrians.
    let pedestrians = if by_type == Participant::Pedestrian.into() { by_type } else { Participants::NONE };
    allowed.map_or(by_type, |allowed| allowed | pedestrians) - denied
}

pub fn read(lane: Element, start: f64, by_type: Participants) -> Piecewise<Ruling<Participants>> {
    if lane.flag("roadWorks") {
        let closed = Ruling { value: Participants::NONE, source: RuleSource::Record("roadWorks", lane.span()) };
        return [(start, closed)].into_iter().collect();
    }
    let elements = records(lane.children("access"), "sOffset", start, Some);
    let rule = |alike: &[(f64, Element)]| {
        let source = RuleSource::Record("<access>", alike[0].1.span());
        (alike[0].0, Ruling { value: admitted(alike, by_type), source })
    };
    elements.records().chunk_by(|a, b| b.0 - a.0 < SAME_START).map(rule).collect()
}

/// Returns `None` if the lane states no direction. `keeps_left` is `None` if the road has no rule.
pub fn direction(lane: Element, side: Side, keeps_left: Option<bool>) -> Option<Ruling<Direction>> {
    let stated = [("standard", Direction::Standard), ("reversed", Direction::Reversed), ("both", Direction::Both)];
    if let Some(value) = lane.choice("direction", &stated) {
        return Some(Ruling { value, source: RuleSource::Record("its direction", lane.span()) });
    }
    if lane.has("type", "bidirectional") {
        return Some(Ruling { value: Direction::Both, source: RuleSource::LaneType });
    }
    let hint = lane.grandchildren("userData", "vectorLane").next().filter(|_| keeps_left.is_none())?;
    let entry = match hint.text("travelDir")?.to_ascii_lowercase().as_str() {
        "forward" => Some(End::Start),
        "backward" => Some(End::End),
        "bidirectional" => None,
        _ => return None,
    };
    let value = match entry {
        Some(entry) if (entry == End::Start) == (side == Side::Right) => Direction::Standard,
        Some(_) => Direction::Reversed,
        None => Direction::Both,
    };
    Some(Ruling { value, source: RuleSource::Record(TRAVEL_DIR, hint.span()) })
}

/// If all `travelDir`s on one side say that it is reversed, its lanes without one are reversed too.
pub fn complete_directions(sections: &mut [Section]) {
    for side in Side::BOTH {
        let lanes = sections.iter().flat_map(|section| section.sides[side as usize].iter().flatten());
        let mut hints = lanes
            .filter_map(|lane| lane.direction)
            .filter(|it| is_travel_dir(it.source) && it.value != Direction::Both);
        let Some(first) = hints.next().filter(|first| first.value == Direction::Reversed) else { continue };
        if hints.all(|other| other.value == first.value) {
            let lanes = sections.iter_mut().flat_map(|section| section.sides[side as usize].iter_mut().flatten());
            lanes.for_each(|lane| _ = lane.direction.get_or_insert(first));
        }
    }
}
