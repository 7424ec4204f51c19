//! Outlines a road's carriageway from its own records, for a picture of a map that is still being read.

use roadlens_format::RoadOutline;
use roadlens_geometry::Station;
use roadlens_network::{Extent, LaneKind, Side};

use crate::model::{Lane, Road};

/// A row follows after this much turning, in radians, and on a polynomial after this many metres.
const TURN_PER_ROW: f64 = 0.25;
const METRES_PER_ROW: f64 = 20.0;
const MAX_ROWS_PER_CURVE: f64 = 32.0;

/// Returns the t of the outer edge of the outermost lane for vehicles.
fn edge(lanes: &[Lane], side: Side, centre: f64, station: Station) -> f64 {
    let count = lanes.iter().rposition(|lane| lane.kind <= LaneKind::Shoulder).map_or(0, |last| last + 1);
    lanes[..count].iter().fold(centre, |t, lane| match &lane.band.extent {
        Extent::Width(width) => t + side.sign() * width.held_value(station).max(0.0),
        Extent::Border(border) => border.held_value(station),
    })
}

/// Returns one outline for each lane section.
pub fn outlines(road: &Road) -> Vec<RoadOutline> {
    let (line, mut sides) = (&road.reference_line, [&[][..]; 2]);
    let mut outlines = Vec::with_capacity(road.sections.len());
    for (index, section) in road.sections.iter().enumerate() {
        let end = road.sections.get(index + 1).map_or(road.length, |next| next.s);
        let range = [section.s, end].map(|s| s.clamp(0.0, road.length));
        sides = [0, 1].map(|side| section.sides[side].as_deref().unwrap_or(sides[side]));
        let row = |s: f64| {
            let station = Station::within(s, range);
            let centre = line.lane_offset.value(station);
            line.points(station, Side::BOTH.map(|side| edge(sides[side as usize], side, centre, station)))
        };
        let mut outline = vec![row(range[0])];
        for ([from, to], curve, _) in line.plan.spans_within(range) {
            let rows_per_metre = curve.winding_rate().map_or(METRES_PER_ROW.recip(), |rate| rate / TURN_PER_ROW);
            let rows = (rows_per_metre * (to - from)).ceil().clamp(1.0, MAX_ROWS_PER_CURVE);
            outline.extend((1..=rows as u32).map(|step| row(from + (to - from) * f64::from(step) / rows)));
        }
        outlines.push(outline);
    }
    outlines
}
