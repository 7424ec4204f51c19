//! Writes what the colours mean as SVG, in the corner above the scale bar.

use glam::DVec2;
use roadlens_query::Legend;
use roadlens_scene::Rectangle;

use crate::{
    svg::{Inks, LINE, MARGIN, PADDING, SMALL_FONT, line_of_text, rectangle},
    text,
};

const GRADIENT_WIDTH: f64 = 200.0;
const SWATCH: f64 = 12.0;

/// Writes a legend below `at`, and moves that down. Gives the width too.
fn legend(legend: &Legend, at: &mut DVec2, inks: &Inks) -> (String, f64) {
    let mut next_row = || std::mem::replace(at, *at + DVec2::Y * LINE) + DVec2::Y * LINE / 2.0;
    let (mut out, mut width) = (String::new(), text::width(&legend.title) * SMALL_FONT);
    out += &line_of_text(next_row(), "start", SMALL_FONT, inks.text, &legend.title);
    if !legend.gradient.is_empty() {
        let (row, under, last) = (next_row(), next_row(), legend.gradient.len() - 1);
        // One legend at most has a gradient.
        let stops = legend.gradient.iter().enumerate().map(|(index, colour)| {
            format!("<stop offset=\"{:.3}\" stop-color=\"{colour}\"/>", index as f64 / last.max(1) as f64)
        });
        out += &format!("<linearGradient id=\"colours\">{}</linearGradient>", stops.collect::<String>());
        out += &rectangle(
            [row - DVec2::Y * 5.0, row + DVec2::new(GRADIENT_WIDTH, 5.0)],
            "rx=\"3\" fill=\"url(#colours)\"",
        );
        for (index, tick) in legend.ticks.iter().enumerate() {
            let fraction = index as f64 / (legend.ticks.len() - 1).max(1) as f64;
            let anchor = if index == 0 {
                "start"
            } else if fraction < 1.0 {
                "middle"
            } else {
                "end"
            };
            out += &line_of_text(under + DVec2::X * GRADIENT_WIDTH * fraction, anchor, SMALL_FONT, inks.text, tick);
        }
        width = width.max(GRADIENT_WIDTH);
    }
    for (title, colour) in &legend.swatches {
        let (row, indent) = (next_row(), SWATCH + 5.0);
        let look = format!("rx=\"3\" fill=\"{colour}\" stroke=\"#808080\" stroke-opacity=\".4\"");
        out += &rectangle([row - DVec2::Y * SWATCH / 2.0, row + DVec2::new(SWATCH, SWATCH / 2.0)], &look);
        out += &line_of_text(row + DVec2::X * indent, "start", SMALL_FONT, inks.text, title);
        width = width.max(indent + text::width(title) * SMALL_FONT);
    }
    (out + "\n", width)
}

/// Gives the legends on one plate, and where that lies.
pub fn plate(legends: &[Legend], inks: &Inks, viewport: DVec2) -> Option<(String, Rectangle)> {
    let mut at = DVec2::new(MARGIN, PADDING.y);
    let (parts, widths): (String, Vec<_>) = legends.iter().map(|it| legend(it, &mut at, inks)).unzip();
    let size = DVec2::new(widths.into_iter().reduce(f64::max)? + 2.0 * MARGIN, at.y + PADDING.y);
    let plate = rectangle(
        [DVec2::ZERO, size],
        &format!("rx=\"8\" fill=\"{}\" stroke=\"#808080\" stroke-opacity=\".3\"", inks.panel),
    );
    let min = DVec2::new(MARGIN, viewport.y - 2.0 * MARGIN - LINE - size.y);
    Some((format!("<g transform=\"translate({} {})\">{plate}\n{parts}</g>\n", min.x, min.y), [min, min + size]))
}

/// Gives the insets that keep a camera's subject beside the plate, or above it where that leaves more room.
pub fn insets([min, max]: Rectangle, viewport: DVec2) -> [DVec2; 2] {
    let is_beside = (viewport.x - max.x) * viewport.y > viewport.x * min.y;
    if is_beside { [DVec2::X * max.x, DVec2::ZERO] } else { [DVec2::ZERO, DVec2::Y * (viewport.y - min.y)] }
}
