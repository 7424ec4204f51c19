use std::sync::Arc;

use roadlens_geometry::Piecewise;
use roadlens_network::{Paint, Side};
use roadlens_source::{Element, Severity};

use super::values::{at_most, profile, records};
use crate::{
    model::{MarkLine, RoadMark},
    rules,
};

// The standard leaves these sizes to the application.
const STANDARD_WIDTH: f64 = 0.12;
const BOLD_WIDTH: f64 = 0.25;
const BROKEN: Option<[f64; 2]> = Some([3.0, 6.0]);
const DOTTED: Option<[f64; 2]> = Some([0.12, 0.88]);
const SOLID: Option<[f64; 2]> = None;
const MAX_SIZE: f64 = 100.0;
const MAX_LINES: usize = 200;
/// A finer pattern is seen as a solid line, and would be exported as millions of dashes.
const SHORTEST_PERIOD: f64 = 0.05;

/// The lines of each type run from inside to outside, and on the centre lane from left to right.
const TYPES: &[(&str, &[Option<[f64; 2]>])] = &[
    ("none", &[]),
    ("solid", &[SOLID]),
    ("broken", &[BROKEN]),
    ("solid solid", &[SOLID, SOLID]),
    ("solid broken", &[SOLID, BROKEN]),
    ("broken solid", &[BROKEN, SOLID]),
    ("broken broken", &[BROKEN, BROKEN]),
    ("botts dots", &[DOTTED]),
    ("curb", &[SOLID]),
    ("grass", &[SOLID]),
    ("edge", &[SOLID]),
    ("custom", &[]),
];

/// These types are not paint.
const EDGES: [(&str, Paint); 3] = [("curb", Paint::Kerb), ("grass", Paint::Grass), ("edge", Paint::Faint)];

pub const PAINTS: &[(&str, Paint)] = &[
    ("standard", Paint::White),
    ("white", Paint::White),
    ("none", Paint::White),
    ("yellow", Paint::Yellow),
    ("orange", Paint::Orange),
    ("red", Paint::Red),
    ("blue", Paint::Blue),
    ("green", Paint::Green),
    ("violet", Paint::Violet),
    ("black", Paint::Black),
];

/// `side` is `None` for the centre lane.
pub fn read(lane: Element, [section_start, section_end]: [f64; 2], side: Option<Side>) -> Piecewise<RoadMark> {
    records(lane.children("roadMark"), "sOffset", section_start, |mark| {
        // Lane ids increase to the left.
        let changes =
            [("both", [true; 2]), ("none", [false; 2]), ("increase", [false, true]), ("decrease", [true, false])];
        let crossable = mark.choice("laneChange", &changes).unwrap_or([true; 2]);
        let is_silent = mark.text("laneChange").is_none();
        let patterns = TYPES.iter().find(|(name, _)| is_silent && mark.has("type", name) && name.contains("solid"));
        let is_crossable_by_omission = Side::BOTH.map(|toward| {
            // The lines are listed outward, so a car that crosses outward meets the first.
            let met =
                |(_, lines): &(_, &[_])| lines[if toward == side.unwrap_or(Side::Right) { 0 } else { lines.len() - 1 }];
            patterns.map(met) == Some(SOLID)
        });
        let start = section_start + mark.peek("sOffset").unwrap_or(0.0);
        let sway = mark.child("sway").map(|_| Arc::new(profile(mark.children("sway"), "ds", [start, section_end])));
        Some(RoadMark {
            lines: lines(mark, side.unwrap_or(Side::Right)),
            sway,
            crossable,
            is_crossable_by_omission,
            span: mark.span(),
        })
    })
}

fn width(element: Element) -> Option<f64> {
    let width = element.optional_number("width")?;
    if width > MAX_SIZE {
        let message =
            format!("<{}> has width={width}; expected at most {MAX_SIZE}, and the usual one is used", element.name());
        element.warning(rules::IMPLAUSIBLE, message);
    }
    (width > 0.0 && width <= MAX_SIZE).then_some(width)
}

pub fn width_by_weight(mark: Element) -> f64 {
    width(mark).unwrap_or(if mark.has("weight", "bold") { BOLD_WIDTH } else { STANDARD_WIDTH })
}

/// Returns `None` for a solid line.
pub fn pattern(dash: f64, gap: f64) -> Option<[f64; 2]> {
    (dash > 0.0 && gap > 0.0 && dash + gap >= SHORTEST_PERIOD).then_some([dash, gap])
}

fn lines(mark: Element, outward: Side) -> Vec<MarkLine> {
    let patterns = mark.choice("type", TYPES).unwrap_or_default();
    if patterns.is_empty() && !mark.has("type", "custom") && mark.child("explicit").is_none() {
        return Vec::new();
    }
    let edge = EDGES.iter().find(|(name, _)| mark.has("type", name)).map(|(_, paint)| *paint);
    let (paint, width) = (edge.or(mark.choice("color", PAINTS)).unwrap_or(Paint::White), width_by_weight(mark));
    let repeated = at_most(MAX_LINES, mark.grandchildren("type", "line")).map(|line| repeated_line(line, width, paint));
    let single = |line: Element| MarkLine { length: line.optional_number("length"), ..stated_line(line, width, paint) };
    let stated: Vec<_> = repeated.chain(mark.grandchildren("explicit", "line").map(single)).collect();
    if !stated.is_empty() {
        return stated;
    }
    // Two lines lie one line's width apart.
    let t_offset = |index: usize| (2.0 * index as f64 + 1.0 - patterns.len() as f64) * width * outward.sign();
    let line =
        |(index, pattern)| MarkLine { s_offset: 0.0, length: None, t_offset: t_offset(index), width, paint, pattern };
    patterns.iter().copied().enumerate().map(line).collect()
}

fn stated_line(line: Element, mark_width: f64, mark_paint: Paint) -> MarkLine {
    let [s_offset, t_offset] = ["sOffset", "tOffset"].map(|name| line.optional_number(name).unwrap_or(0.0));
    MarkLine {
        s_offset: s_offset.max(0.0),
        length: None,
        t_offset: t_offset.clamp(-MAX_SIZE, MAX_SIZE),
        width: width(line).unwrap_or(mark_width),
        paint: line.choice("color", PAINTS).unwrap_or(mark_paint),
        pattern: None,
    }
}

fn repeated_line(line: Element, mark_width: f64, mark_paint: Paint) -> MarkLine {
    let [dash, gap] = ["length", "space"].map(|name| line.optional_number(name).unwrap_or(0.0));
    let pattern = pattern(dash, gap);
    // A solid line is written with no gap.
    if pattern.is_none() && (gap != 0.0 || dash <= 0.0) {
        let message = format!(
            "<line> has length={dash} and space={gap}; expected dashes at least {SHORTEST_PERIOD} m apart, and it is drawn solid"
        );
        line.report(Severity::Warning.only_if(gap != 0.0), rules::ASSUMED, message);
    }
    MarkLine { pattern, ..stated_line(line, mark_width, mark_paint) }
}
