//! Chooses how ways and areas are drawn, by type and subtype. The format leaves sizes to the application.

use glam::{DQuat, DVec3};
use roadlens_network::{Barrier, LaneKind, Look, Model, Paint, Part, Prop, Stroke};

use crate::tags::Tags;

const THIN: f64 = 0.12;
const THICK: f64 = 0.25;
const DASHED: Option<[f64; 2]> = Some([3.0, 4.5]);
const SHORT_DASHES: Option<[f64; 2]> = Some([0.5, 0.3]);
const PARKING_SPACE: f64 = 2.5;
const MAX_WIDTH: f64 = 10.0;
const SYMBOL_LENGTHS: std::ops::Range<f64> = 0.5..30.0;

fn paint(tags: &Tags) -> Paint {
    match tags.word("color").as_str() {
        "yellow" => Paint::Yellow,
        "orange" => Paint::Orange,
        "red" => Paint::Red,
        "blue" => Paint::Blue,
        "green" => Paint::Green,
        _ => Paint::White,
    }
}

/// Returns an arrow or a speed on the road, for a way that is its centre line. A way of over two points is an outline.
pub fn symbol(tags: &Tags, line: &[DVec3]) -> Option<Look> {
    let &[tail, bound_end] = line else { return None };
    let length =
        Some(tail.truncate().distance(bound_end.truncate())).filter(|length| SYMBOL_LENGTHS.contains(length))?;
    let (kind, subtype) = (tags.word("type"), tags.word("subtype"));
    let speed = if kind == "symbol" { &subtype } else { &kind }.parse::<u8>();
    let (model, width) = match (kind.as_str(), speed) {
        ("arrow", _) => {
            let [left, ahead, right] = ["left", "straight", "right"].map(|turn| subtype.contains(turn));
            (Model::Arrow([left, ahead || !(left || right), right]), if left || right { 1.0 } else { 0.5 })
        }
        (_, Ok(speed)) => (Model::Lettering(speed.to_string()), 1.8),
        _ => return None,
    };
    let level = Prop::standing(
        model,
        tail.midpoint(bound_end),
        (bound_end - tail).truncate().to_angle(),
        DVec3::new(length, width, 0.1),
    );
    let rotation = level.rotation * DQuat::from_rotation_y((tail.z - bound_end.z).atan2(length));
    Some(Look::Object(vec![Part::Prop(Prop { rotation, ..level })]))
}

pub fn line(tags: &Tags, is_bound: bool) -> Look {
    let width = |usual| tags.number("width").filter(|width| *width > 0.0 && *width <= MAX_WIDTH).unwrap_or(usual);
    let stroke = |width, offset, pattern| Stroke { offset, pattern, ..Stroke::solid(width, paint(tags)) };
    let lane_line = |width: f64| {
        let subtype = tags.word("subtype");
        let pattern = |word: &str| DASHED.filter(|_| word == "dashed");
        match subtype.split_once('_') {
            Some((left, right)) => vec![stroke(width, width, pattern(left)), stroke(width, -width, pattern(right))],
            None => vec![stroke(width, 0.0, pattern(&subtype))],
        }
    };
    Look::Paint(match tags.word("type").as_str() {
        "line_thin" => lane_line(width(THIN)),
        "line_thick" => lane_line(width(THICK)),
        "stop_line" => {
            vec![stroke(width(Stroke::STOP_LINE_WIDTH), 0.0, SHORT_DASHES.filter(|_| tags.is("subtype", "dashed")))]
        }
        "yield" | "yield_line" => vec![stroke(Stroke::STOP_LINE_WIDTH, 0.0, SHORT_DASHES)],
        "pedestrian_marking" | "bike_marking" | "zebra_marking" => vec![stroke(THIN, 0.0, SHORT_DASHES)],
        "zig-zag" | "keepout" | "symbol" | "arrow" => vec![stroke(THIN, 0.0, None)],
        // The way runs down the middle of the space.
        "parking_space" => [0.5, -0.5].map(|side| stroke(THIN, side * width(PARKING_SPACE), None)).into(),
        "curbstone" if !tags.is("subtype", "low") => return Look::Barrier(Barrier::Kerb),
        "curbstone" | "road_border" => return Look::Barrier(Barrier::LowKerb),
        "rail" => return Look::Barrier(Barrier::Rail),
        "guard_rail" => return Look::Barrier(Barrier::GuardRail),
        "jersey_barrier" => return Look::Barrier(Barrier::Jersey),
        "fence" | "gate" | "lift_gate" => return Look::Barrier(Barrier::Fence),
        "wall" => return Look::Barrier(Barrier::Wall),
        "virtual" | "light_bulbs" | "traffic_light_bulbs" => return Look::Unseen,
        "" if !is_bound => return Look::Unseen,
        _ => vec![Stroke::solid(THIN, Paint::Faint)],
    })
}

/// `kind` is a polygon's type or an area's subtype. An area that only states a rule is outlined, so that the road shows
/// through.
pub fn area(kind: &str) -> Look {
    let zone = |paint| Look::Paint(vec![Stroke { pattern: SHORT_DASHES, ..Stroke::solid(THIN, paint) }]);
    match kind {
        "intersection_area" | "freespace" | "exit" | "road" => Look::Surface(LaneKind::Driving),
        "parking" | "parking_lot" => Look::Surface(LaneKind::Parking),
        "walkway" | "shared_walkway" | "stairs" => Look::Surface(LaneKind::Sidewalk),
        "traffic_island" => Look::Surface(LaneKind::Kerb),
        "vegetation" => Look::Surface(LaneKind::Median),
        "building" => Look::Surface(LaneKind::Border),
        "keepout" | "hatched_road_markings" => Look::Surface(LaneKind::Shoulder),
        "pedestrian_marking" => Look::Paint(vec![Stroke::solid(THIN, Paint::White)]),
        "crosswalk_polygon" => Look::Unseen,
        "detection_area" => zone(Paint::Blue),
        "no_stopping_area" => zone(Paint::Red),
        "no_parking_area" => zone(Paint::Orange),
        "bus_stop_area" => zone(Paint::Green),
        "speed_bump" => zone(Paint::Yellow),
        _ => zone(Paint::Violet),
    }
}
