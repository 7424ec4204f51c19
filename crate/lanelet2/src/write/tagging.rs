//! The tags that say what the network knows.

use glam::DVec2;
use roadlens_network::{Barrier, Bound, Fixture, Lane, LaneKind, Look, Paint, Painted, Stretch};

use super::{decimal, document::Tags, metres};

const THICK: f64 = 0.2;
/// In radians. A lane of a junction that bends less goes straight on.
const LEAST_TURN: f64 = 0.5;

pub fn tags<const COUNT: usize>(pairs: [(&'static str, &str); COUNT]) -> Tags {
    pairs.map(|(key, value)| (key, value.to_owned())).into()
}

/// Nothing for a lane that nobody travels along.
pub fn subtype(lane: &Lane) -> Option<&'static str> {
    Some(match lane.kind {
        LaneKind::Driving => "road",
        LaneKind::Transit if lane.has_rails() => "rail",
        LaneKind::Transit => "bus_lane",
        LaneKind::Biking => "bicycle_lane",
        LaneKind::Shoulder | LaneKind::Parking => "road_shoulder",
        LaneKind::Crosswalk => "crosswalk",
        LaneKind::Sidewalk => "walkway",
        LaneKind::Restricted | LaneKind::Kerb | LaneKind::Median | LaneKind::Border | LaneKind::Other => return None,
    })
}

fn yes_or_no(flag: bool) -> String {
    if flag { "yes" } else { "no" }.into()
}

/// `turn` gives the change of heading along all of the lane.
pub fn lanelet(lane: &Lane, stretch: &Stretch, turn: impl Fn() -> f64) -> Tags {
    let mut all = tags([("type", "lanelet"), ("subtype", subtype(lane).unwrap_or_default()), ("location", "urban")]);
    let is_for_walkers = matches!(lane.kind, LaneKind::Sidewalk | LaneKind::Crosswalk);
    all.push(("one_way", yes_or_no(!lane.is_two_way() && !is_for_walkers)));
    all.extend(stretch.speed_limit.map(|limit| ("speed_limit", decimal(limit * 3.6, 2))));
    if lane.junction.is_some() && lane.is_drivable() {
        // A U-turn's change can be told from its opposite only before it is wrapped.
        let turn = Some(turn()).filter(|turn| turn.abs() < 4.0).unwrap_or_else(|| DVec2::from_angle(turn()).to_angle());
        let direction = if turn.abs() < LEAST_TURN {
            "straight"
        } else if turn > 0.0 {
            "left"
        } else {
            "right"
        };
        all.push(("turn_direction", direction.into()));
    }
    all.push(("source_lane", lane.name.clone()));
    all
}

fn line(lines: &[Painted]) -> Tags {
    let (Some(left), Some(right)) = (lines.first(), lines.last()) else { return tags([("type", "virtual")]) };
    let subtype = match (left.paint, lines.len() > 1, left.is_dashed, right.is_dashed) {
        (Paint::Kerb, ..) => return tags([("type", "curbstone"), ("subtype", "high")]),
        (Paint::Grass | Paint::Faint, ..) => return tags([("type", "road_border")]),
        (_, _, true, true) => "dashed",
        (_, _, true, false) => "dashed_solid",
        (_, _, false, true) => "solid_dashed",
        (_, true, false, false) => "solid_solid",
        (_, false, false, false) => "solid",
    };
    let kind = if left.width < THICK { "line_thin" } else { "line_thick" };
    tags([("type", kind), ("subtype", subtype), ("color", left.paint.name()), ("width", &metres(left.width))])
}

pub fn bound(bound: &Bound) -> Tags {
    let mut all = line(&bound.lines);
    match bound.crossings {
        Some([right, left]) if right == left => all.push(("lane_change", yes_or_no(right))),
        Some([right, left]) => {
            all.extend([("lane_change:left", yes_or_no(left)), ("lane_change:right", yes_or_no(right))])
        }
        None => {}
    }
    all
}

/// For a line that bounds no lane.
pub fn fixture(fixture: &Fixture) -> Option<Tags> {
    let lines = fixture.look.painted();
    match fixture.look {
        _ if fixture.lines[0].len() < 2 => None,
        _ if fixture.namespace == "stopline" => Some(tags([("type", "stop_line")])),
        Look::Barrier(Barrier::GuardRail) => Some(tags([("type", "guard_rail")])),
        _ => (!lines.is_empty()).then(|| line(&lines)),
    }
}
