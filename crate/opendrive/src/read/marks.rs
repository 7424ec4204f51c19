use roadlens_geometry::Piecewise;
use roadlens_network::{Paint, Side};
use roadlens_source::{Element, Severity};

use super::values::{at_most, records};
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

/// The lines of each type, from inside to outside; on the centre lane, from left to right.
const TYPES: &[(&str, &[Option<[f64; 2]>])] = &[
    ("none", &[]),
    ("solid", &[SOLID]),
    ("broken", &[BROKEN]),
    ("solid solid", &[SOLID, SOLID]),
    ("solid broken", &[SOLID, BROKEN]),
    ("broken solid", &[BROKEN, SOLID]),
    ("broken broken", &[BROKEN, BROKEN]),
    ("botts dots", &[DOTTED]),
    ("curb", &[]),
    ("grass", &[]),
    ("edge", &[]),
    ("custom", &[]),
];

const PAINTS: &[(&str, Paint)] = &[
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

/// `side` is nothing for the centre lane.
pub fn read(lane: Element, section_start: f64, side: Option<Side>) -> Piecewise<RoadMark> {
    records(lane.children("roadMark"), "sOffset", section_start, |mark| {
        // Lane ids increase to the left.
        let changes =
            [("both", [true; 2]), ("none", [false; 2]), ("increase", [false, true]), ("decrease", [true, false])];
        let crossable = mark.choice("laneChange", &changes).unwrap_or([true; 2]);
        Some(RoadMark { lines: lines(mark, side.unwrap_or(Side::Right)), crossable, span: mark.span() })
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

fn lines(mark: Element, outward: Side) -> Vec<MarkLine> {
    let patterns = mark.choice("type", TYPES).unwrap_or_default();
    if patterns.is_empty() && !mark.has("type", "custom") {
        return Vec::new();
    }
    let paint = mark.choice("color", PAINTS).unwrap_or(Paint::White);
    let width = width(mark).unwrap_or(if mark.has("weight", "bold") { BOLD_WIDTH } else { STANDARD_WIDTH });
    let stated: Vec<_> =
        at_most(MAX_LINES, mark.grandchildren("type", "line")).map(|line| stated_line(line, width, paint)).collect();
    if !stated.is_empty() {
        return stated;
    }
    // Two lines lie one line's width apart.
    let t_offset = |index: usize| (2.0 * index as f64 + 1.0 - patterns.len() as f64) * width * outward.sign();
    let line = |(index, pattern)| MarkLine { s_offset: 0.0, t_offset: t_offset(index), width, paint, pattern };
    patterns.iter().copied().enumerate().map(line).collect()
}

fn stated_line(line: Element, mark_width: f64, mark_paint: Paint) -> MarkLine {
    let [dash, gap, s_offset, t_offset] =
        ["length", "space", "sOffset", "tOffset"].map(|name| line.optional_number(name).unwrap_or(0.0));
    let is_pattern = dash > 0.0 && gap > 0.0 && dash + gap >= SHORTEST_PERIOD;
    // No gap is how a solid line is written.
    if !is_pattern && (gap != 0.0 || dash <= 0.0) {
        let message = format!(
            "<line> has length={dash} and space={gap}; expected dashes at least {SHORTEST_PERIOD} m apart, and it is drawn solid"
        );
        line.report(Severity::Warning.only_if(gap != 0.0), rules::ASSUMED, message);
    }
    MarkLine {
        s_offset: s_offset.max(0.0),
        t_offset: t_offset.clamp(-MAX_SIZE, MAX_SIZE),
        width: width(line).unwrap_or(mark_width),
        paint: line.choice("color", PAINTS).unwrap_or(mark_paint),
        pattern: is_pattern.then_some([dash, gap]),
    }
}
