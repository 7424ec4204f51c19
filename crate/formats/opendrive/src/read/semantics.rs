//! Reads `<semantics>`, in signals and in the header's default regulations.

use roadlens_network::{ControlKind, Participant, Participants, SpeedScope};
use roadlens_source::Element;

use super::values::{SPEED_UNITS, at_most, text_or_empty};
use crate::model::{Instruction, Regulations, Semantics, Supplement};

/// The limit exists because each regulation is tried for every road or signal.
const MAX_REGULATIONS: usize = 1000;
const DISTANCE_UNITS: [(&str, f64); 4] = [("m", 1.0), ("km", 1000.0), ("ft", 0.3048), ("mile", 1609.344)];

/// Returns the participants that an element lists, or `otherwise` if it lists none.
fn participants(element: Element, otherwise: Participants) -> Participants {
    use Participant::*;
    let one = |child: Element| {
        let category = child.text("type").map(str::to_owned).or_else(|| Some(child.child("type")?.content()));
        match category.unwrap_or_default().to_ascii_lowercase().as_str() {
            _ if child.is("person") => Pedestrian.into(),
            "car" => Participants::CARS.with(Taxi),
            "bus" => Bus.into(),
            "heavytruck" | "semitractor" => Truck.into(),
            "motorcycle" => Motorcycle.into(),
            "bicycle" => Bicycle.into(),
            "train" | "tram" => Rail.into(),
            _ => Participants::NONE,
        }
    };
    element.elements().map(one).reduce(|all, more| all | more).unwrap_or(otherwise)
}

fn speed(element: Element) -> Option<Instruction> {
    let start = |scope| {
        let unit = element.choice("unit", &SPEED_UNITS).unwrap_or(1.0);
        Some(Instruction::Speed(scope, element.number("value").filter(|value| *value > 0.0)? * unit))
    };
    match element.text("type")?.to_ascii_lowercase().as_str() {
        "maximum" => start(SpeedScope::Road),
        "zone" => start(SpeedScope::Zone),
        "maximumend" => Some(Instruction::EndOfSpeed(SpeedScope::Road)),
        "zoneend" => Some(Instruction::EndOfSpeed(SpeedScope::Zone)),
        _ => None,
    }
}

fn instruction(element: Element) -> Option<Instruction> {
    let control = |control_kind| Some(Instruction::Control(control_kind, Participants::VEHICLES));
    match (element.name().to_ascii_lowercase().as_str(), text_or_empty(element, "type").to_ascii_lowercase().as_str()) {
        ("speed", _) => speed(element),
        ("priority", "stop" | "4way") => control(ControlKind::Stop),
        ("priority", "yield") | ("lane", "yieldforoncoming") => control(ControlKind::GiveWay),
        ("priority", "trafficlight") => control(ControlKind::Light),
        ("priority", "priorityroad") => Some(Instruction::Priority),
        ("priority", "prioritytotherightrule") => Some(Instruction::PriorityToTheRight),
        ("priority", "stopline") => Some(Instruction::StopLine { is_dashed: false }),
        ("priority", "waitingline") => Some(Instruction::StopLine { is_dashed: true }),
        ("prohibited", _) => Some(Instruction::Prohibition(participants(element, Participants::VEHICLES))),
        _ => None,
    }
}

fn supplement(element: Element) -> Option<Supplement> {
    Some(match element.name().to_ascii_lowercase().as_str() {
        "supplementaryallows" => Supplement::Except(participants(element, Participants::NONE)),
        "supplementaryprohibits" => Supplement::Only(participants(element, Participants::ALL)),
        "supplementarytime" | "supplementaryenvironment" => Supplement::Conditional,
        "supplementarydistance" => {
            let metres = element.number("value")?.max(0.0) * element.choice("unit", &DISTANCE_UNITS).unwrap_or(1.0);
            if element.has("type", "for") { Supplement::For(metres) } else { Supplement::After(Some(metres)) }
        }
        _ => return None,
    })
}

/// Reads the semantics inside an element, or returns `None` if it states none.
pub fn read(holder: Element) -> Option<Semantics> {
    let elements: Vec<_> = at_most(Semantics::MAX, holder.children("semantics").flat_map(Element::elements)).collect();
    (!elements.is_empty()).then(|| Semantics {
        instructions: elements.iter().copied().filter_map(instruction).collect(),
        supplements: elements.iter().copied().filter_map(supplement).collect(),
    })
}

pub fn regulations(header: Element) -> Regulations {
    let of_signal = |element| Some((["type", "subtype"].map(|name| text_or_empty(element, name)), read(element)?));
    let listed = |name| at_most(MAX_REGULATIONS, header.grandchildren("defaultRegulations", name));
    let mut all =
        Regulations { signals: listed("signalRegulations").filter_map(of_signal).collect(), ..Default::default() };
    for element in listed("roadRegulations") {
        let Some((road_type, semantics)) = element.required("type").zip(read(element)) else { continue };
        for instruction in semantics.instructions {
            let (road_type, span) = (road_type.to_ascii_lowercase(), element.span());
            match instruction {
                Instruction::Speed(_, speed) => all.speeds.push((road_type, speed, span)),
                Instruction::PriorityToTheRight => all.priority_to_the_right.push((road_type, span)),
                _ => {}
            }
        }
    }
    all
}
