//! Writes what lies on top of a picture as SVG: labels, callouts, the legend and the scale bar.

use glam::DVec2;
use roadlens_query::{Label, LabelKind};
use roadlens_scene::{Rectangle, place_callouts};

use crate::{
    Figure, legend,
    marks::Callout,
    svg::{Inks, LINE, MARGIN, PADDING, SMALL_FONT, group, line_of_text, rectangle},
    text,
};

/// The sizes are in pixels, as the page has them.
const FONT: f64 = 13.0;
const CALLOUT_WIDTH: f64 = 190.0;
const TICK: f64 = 6.0;
const MAX_SCALE: f64 = 110.0;

fn label(figure: &Figure, Label { kind, text, position, size, .. }: &Label) -> Option<String> {
    let (at, half) = (figure.camera.pixel((*position).into())?, DVec2::from(*size) / 2.0);
    let [fill, ink] = match kind {
        LabelKind::Road => ["#1c232b", "#fff"],
        LabelKind::Lane => ["#fff", "#1c232b"],
        LabelKind::Junction => ["#6941c6", "#fff"],
        LabelKind::Signal => ["#ffd666", "#1c232b"],
    };
    let plate = rectangle([at - half, at + half], &format!("rx=\"4\" fill=\"{fill}\" opacity=\".9\""));
    Some(format!("{plate}{}\n", line_of_text(at, "middle", 11.0, ink, text)))
}

/// Lines have a pale edge, so that they show on asphalt and on paint.
fn strokes(lines: &[[DVec2; 2]], colour: u32) -> String {
    let data: String = lines.iter().map(|[a, b]| format!("M{:.1} {:.1}L{:.1} {:.1}", a.x, a.y, b.x, b.y)).collect();
    format!(
        "<g stroke-linecap=\"round\"><path d=\"{data}\" stroke=\"#fff\" stroke-width=\"4\"/>\
         <path d=\"{data}\" stroke=\"#{colour:06x}\" stroke-width=\"2\"/></g>"
    )
}

fn pointer(figure: &Figure, callout: &Callout, anchor: DVec2, plate: Option<Rectangle>) -> String {
    let mut lines = Vec::from_iter(plate.map(|[min, max]| [anchor, anchor.clamp(min, max)]));
    if let Some([Some(from), Some(to)]) = callout.ends.map(|ends| ends.map(|end| figure.camera.pixel(end))) {
        let tick = (to - from).normalize_or_zero().perp() * TICK;
        lines.extend([[from, to], [from - tick, from + tick], [to - tick, to + tick]]);
    }
    let dot = plate.filter(|_| callout.ends.is_none()).map(|_| {
        let (DVec2 { x, y }, colour) = (anchor, callout.colour);
        format!(
            "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4.5\" fill=\"#{colour:06x}\" stroke=\"#fff\" stroke-width=\"2\"/>"
        )
    });
    if lines.is_empty() {
        String::new()
    } else {
        format!("{}{}\n", strokes(&lines, callout.colour), dot.unwrap_or_default())
    }
}

fn callouts(figure: &Figure, inks: &Inks, obstacles: &[Rectangle]) -> String {
    let texts: Vec<_> = figure.callouts.iter().map(|it| text::wrapped(&it.text, CALLOUT_WIDTH / FONT)).collect();
    let wanted = figure.callouts.iter().zip(&texts).map(|(callout, lines)| {
        let width = lines.iter().map(|line| text::width(line)).fold(0.0, f64::max) * FONT;
        let size = DVec2::new(width, LINE * lines.len() as f64) + 2.0 * PADDING;
        [figure.camera.pixel(callout.anchor).unwrap_or(DVec2::NAN), size]
    });
    let wanted: Vec<_> = wanted.collect();
    let (mut pointers, mut plates) = (String::new(), String::new());
    for (index, plate) in place_callouts(figure.camera.viewport, obstacles, &wanted).into_iter().enumerate() {
        let callout = &figure.callouts[index];
        pointers += &pointer(figure, callout, wanted[index][0], plate);
        let Some([min, max]) = plate else { continue };
        let look = format!("rx=\"6\" fill=\"{}\" stroke=\"#{:06x}\" stroke-width=\"2\"", inks.panel, callout.colour);
        plates += &rectangle([min, max], &look);
        for (row, line) in texts[index].iter().enumerate() {
            let at = DVec2::new(min.x.midpoint(max.x), min.y + PADDING.y + LINE * (row as f64 + 0.5));
            plates += &line_of_text(at, "middle", FONT, inks.text, line);
        }
        plates.push('\n');
    }
    pointers + &plates
}

/// The bar gives the scale at the camera's target.
fn scale_bar(figure: &Figure, inks: &Inks) -> (String, Rectangle) {
    let longest = figure.camera.metres_per_pixel() * MAX_SCALE;
    let decade = 10_f64.powf(longest.log10().floor());
    let length = decade * [5.0, 2.0].into_iter().find(|step| step * decade <= longest).unwrap_or(1.0);
    let (size, unit) = if length >= 1000.0 { (length / 1000.0, "km") } else { (length, "m") };
    let min = DVec2::new(MARGIN, figure.camera.viewport.y - MARGIN - LINE);
    let max = min + DVec2::new(length / figure.camera.metres_per_pixel(), LINE);
    let parts = [
        rectangle([min, max], &format!("fill=\"{}\" opacity=\".8\"", inks.panel)),
        format!(
            "<path d=\"M{} {}V{}H{:.2}V{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"1.5\"/>",
            min.x, min.y, max.y, max.x, min.y, inks.text
        ),
        line_of_text(min.midpoint(max), "middle", SMALL_FONT, inks.text, &format!("{} {unit}", size as f32)),
    ];
    (parts.concat() + "\n", [min, max])
}

pub fn groups(figure: &Figure) -> String {
    let inks = &Inks::of(figure.theme);
    let (scale, of_scale) = scale_bar(figure, inks);
    let (legend, of_legend) = legend::plate(&figure.legends, inks, figure.camera.viewport).unzip();
    let labels: String = figure.labels.iter().filter_map(|it| label(figure, it)).collect();
    let ends = figure.callouts.iter().flat_map(|it| it.ends).flatten().filter_map(|end| figure.camera.pixel(end));
    let obstacles = ends.map(|at| [at - TICK, at + TICK]).chain(of_legend).chain([of_scale]);
    let callouts = callouts(figure, inks, &Vec::from_iter(obstacles));
    [("labels", labels), ("annotations", callouts), ("legend", legend.unwrap_or_default()), ("scale", scale)]
        .map(|(id, content)| group(id, &content))
        .concat()
}
