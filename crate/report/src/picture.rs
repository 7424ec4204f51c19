//! A small top view of one place, as SVG. It needs no GPU, and prints sharply.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use roadlens_geometry::{Tolerance, polyline};
use roadlens_network::IndexedNetwork;

use crate::Entry;

const SIZE: DVec2 = DVec2::new(320.0, 200.0);
/// The picture is between so many metres wide.
const WIDTHS: [f64; 2] = [40.0, 160.0];
const TOLERANCE: Tolerance = Tolerance { distance: 0.05, heading: 0.2 };
const MAX_LANES: usize = 400;

struct Canvas {
    middle: DVec2,
    pixels_per_metre: f64,
}

impl Canvas {
    /// Points far outside the picture are moved to a frame around it, where all but the ends of each run are dropped.
    fn path(&self, line: &[DVec3]) -> String {
        let pixel = |point: &DVec3| (point.truncate() - self.middle) * DVec2::new(1.0, -1.0) * self.pixels_per_metre;
        let pixels = polyline::densified(line, SIZE.y / self.pixels_per_metre).iter().map(pixel).collect::<Vec<_>>();
        let mut points: Vec<_> =
            pixels.iter().map(|it| (it.clamp(-2.0 * SIZE, 2.0 * SIZE) + SIZE / 2.0).extend(0.0)).collect();
        polyline::simplify(&mut points, 0.2, |point| [*point]);
        let numbers: Vec<_> = points.iter().map(|point| format!("{:.1} {:.1}", point.x, point.y)).collect();
        if numbers.is_empty() { String::new() } else { format!("M{}", numbers.join(" ")) }
    }

    fn paths(&self, lines: &[Vec<DVec3>], attributes: &str) -> String {
        let data: String = lines.iter().take(MAX_LANES).map(|line| self.path(line)).collect();
        if data.is_empty() { data } else { format!(r#"<path d="{data}" {attributes}/>"#) }
    }
}

pub fn svg(network: &IndexedNetwork, entry: &Entry) -> Option<String> {
    let middle = DVec3::from(entry.position?).truncate();
    let item = entry.item.as_ref().and_then(|name| network.find_item(name));
    let own = item.map(|item| network.item_lines(item, TOLERANCE)).unwrap_or_default();
    let reach =
        own.iter().chain(&entry.earlier).flatten().map(|point| point.truncate().distance(middle)).fold(0.0, f64::max);
    // A long lane would hide what is wrong at one place on it.
    let width =
        if entry.kind == "added" || entry.kind == "removed" { 3.4 * reach } else { 0.0 }.clamp(WIDTHS[0], WIDTHS[1]);
    let canvas = Canvas { middle, pixels_per_metre: SIZE.x / width };
    let near = network.lane_index().near(network, middle, 0.6 * width).map(|(lane, _)| lane);
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    for lane in roadlens_geometry::distinct(near).into_iter().take(MAX_LANES) {
        by_kind.entry(network[lane].kind.is_carriageway()).or_default().push(network.ring(lane, TOLERANCE));
    }
    let lanes = by_kind.iter().map(|(is_road, rings)| {
        let fill = if *is_road { "#4a4f57" } else { "#c9c6bd" };
        canvas.paths(rings, &format!(r##"fill="{fill}" stroke="#fff" stroke-opacity=".5" stroke-width=".5""##))
    });
    let bar = if width > 100.0 { 20.0 } else { 5.0 };
    let (DVec2 { x, y }, bar_pixels) = (SIZE, bar * canvas.pixels_per_metre);
    Some(format!(
        r##"<svg viewBox="0 0 {x} {y}" role="img" aria-label="The place from above"><rect width="{x}" height="{y}" fill="#e8ebe3"/>{}{}{}<circle cx="{}" cy="{}" r="7" fill="none" stroke="#d92d20" stroke-width="2.5"/><rect x="4" y="{}" width="{:.1}" height="20" rx="3" fill="#fff" opacity=".85"/><path d="M8 {}h{bar_pixels:.1}" stroke="#1c232b" stroke-width="2"/><text x="8" y="{}" font-size="10" fill="#1c232b">{bar} m</text></svg>"##,
        lanes.collect::<String>(),
        canvas.paths(&own, r##"fill="none" stroke="#56b4e9" stroke-width="2""##),
        canvas.paths(&entry.earlier, r##"fill="none" stroke="#e69f00" stroke-width="2" stroke-dasharray="5 3""##),
        x / 2.0,
        y / 2.0,
        y - 24.0,
        bar_pixels.max(24.0) + 8.0,
        y - 8.0,
        y - 12.0,
    ))
}
