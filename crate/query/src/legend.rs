//! What colours on the map mean.

use roadlens_scene::{Layer, Theme};
use serde::Serialize;

/// Colours are in CSS's form.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Legend {
    pub title: String,
    /// These are the colours of a continuous scale at even steps, if there is one.
    pub gradient: Vec<String>,
    /// These are its values at even steps, from end to end.
    pub ticks: Vec<String>,
    /// These are its ends, where they can be chosen.
    pub range: Option<[f64; 2]>,
    /// These are labels with their colours.
    pub swatches: Vec<(String, String)>,
}

pub(crate) fn css(colour: u32) -> String {
    format!("#{colour:06x}")
}

pub(crate) fn swatches<Label: ToString>(title: &str, entries: impl IntoIterator<Item = (Label, u32)>) -> Legend {
    let swatches = entries.into_iter().map(|(label, colour)| (label.to_string(), css(colour))).collect();
    Legend { title: title.into(), swatches, ..Legend::default() }
}

/// Tells what the colours of a layer mean, if it has several.
pub fn layer_legend(layer: Layer) -> Option<Legend> {
    let entries =
        roadlens_mesh::layer_legend(layer).into_iter().map(|(label, material)| (label, material.colour(Theme::Light)));
    let title = match layer {
        Layer::ReferenceLines => "Reference lines",
        Layer::Links => "Links",
        Layer::Wireframe => "Wireframe",
        _ => return None,
    };
    Some(swatches(title, entries))
}
