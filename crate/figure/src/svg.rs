//! Elements of SVG.

use glam::DVec2;
use roadlens_scene::{Rectangle, Theme};
use roadlens_source::escaped;

/// The sizes are in pixels, as the page has them.
pub const MARGIN: f64 = 12.0;
pub const SMALL_FONT: f64 = 12.0;
pub const LINE: f64 = 18.0;
pub const PADDING: DVec2 = DVec2::new(9.0, 4.0);

pub struct Inks {
    pub panel: &'static str,
    pub text: &'static str,
}

impl Inks {
    pub fn of(theme: Theme) -> Self {
        match theme {
            Theme::Light => Self { panel: "#fff", text: "#1c232b" },
            Theme::Dark => Self { panel: "#1e242c", text: "#e7ebf0" },
        }
    }
}

pub fn rectangle([min, max]: Rectangle, attributes: &str) -> String {
    let size = max - min;
    format!(
        "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{:.1}\" {attributes}/>",
        min.x, min.y, size.x, size.y
    )
}

/// A group without content is left out.
pub fn group(id: &str, content: &str) -> String {
    if content.is_empty() { String::new() } else { format!("<g id=\"{id}\">\n{content}</g>\n") }
}

/// The place is halfway up the line.
pub fn line_of_text(at: DVec2, anchor: &str, size: f64, fill: &str, text: &str) -> String {
    let (x, y, text) = (at.x, at.y + 0.36 * size, escaped(text));
    format!(
        "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\" font-size=\"{size}\" fill=\"{fill}\">{text}</text>"
    )
}
