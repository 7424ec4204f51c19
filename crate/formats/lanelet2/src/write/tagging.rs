//! The tags of lines, and those that name a lanelet's source.

use roadlens_network::{Barrier, Bound, Look, MapObject, Network, ObjectKind, Paint, Painted, Run};

use super::document::Tags;
use crate::numbers::metres;

const THICK: f64 = 0.2;

pub fn tags<const COUNT: usize>(pairs: [(&'static str, &str); COUNT]) -> Tags {
    pairs.map(|(key, value)| (key, value.to_owned())).into()
}

pub fn yes_or_no(flag: bool) -> String {
    if flag { "yes" } else { "no" }.into()
}

pub fn sources(network: &Network, run: &Run) -> Tags {
    let mut names: Vec<_> = run.parts.iter().map(|part| network[part.directed_lane.lane].name.as_str()).collect();
    names.dedup();
    let mut all = tags([("source_lane", &network[run.lane].name)]);
    all.extend((names.len() > 1).then(|| ("source_lanes", names.join(";"))));
    all
}

pub fn line_type(lines: &[Painted]) -> &'static str {
    match lines.first() {
        None => "virtual",
        Some(Painted { paint: Paint::Kerb, .. }) => "curbstone",
        Some(Painted { paint: Paint::Grass | Paint::Faint, .. }) => "road_border",
        Some(line) if line.width < THICK => "line_thin",
        Some(_) => "line_thick",
    }
}

pub fn line(lines: &[Painted]) -> Tags {
    let kind = line_type(lines);
    let (Some(left), Some(right)) = (lines.first(), lines.last()) else { return tags([("type", kind)]) };
    let subtype = match (left.paint, lines.len() > 1, left.is_dashed, right.is_dashed) {
        (Paint::Kerb, ..) => return tags([("type", kind), ("subtype", "high")]),
        (Paint::Grass | Paint::Faint, ..) => return tags([("type", kind)]),
        (_, _, true, true) => "dashed",
        (_, _, true, false) => "dashed_solid",
        (_, _, false, true) => "solid_dashed",
        (_, true, false, false) => "solid_solid",
        (_, false, false, false) => "solid",
    };
    tags([("type", kind), ("subtype", subtype), ("color", left.paint.name()), ("width", &metres(left.width))])
}

pub fn lane_changes(bound: &Bound) -> Tags {
    match bound.crossings {
        Some([right, left]) if right == left => vec![("lane_change", yes_or_no(right))],
        Some([right, left]) => vec![("lane_change:left", yes_or_no(left)), ("lane_change:right", yes_or_no(right))],
        None => Vec::new(),
    }
}

/// Returns the tags of a line that bounds no lane.
pub fn object(object: &MapObject) -> Option<Tags> {
    let lines = object.look.painted();
    match object.look {
        _ if object.lines[0].len() < 2 => None,
        _ if object.kind == ObjectKind::StopLine => Some(tags([("type", "stop_line")])),
        Look::Barrier(Barrier::GuardRail) => Some(tags([("type", "guard_rail")])),
        _ if matches!(object.kind, ObjectKind::Obstacle(_)) => None,
        _ => (!lines.is_empty()).then(|| line(&lines)),
    }
}
