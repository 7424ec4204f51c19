//! Reads the element's attributes that bear on a still picture.

use glam::DVec3;
use roadlens_query::ColourBy;
use roadlens_scene::{Camera, Layer, Layers, Theme};
use roadlens_source::parse_number;
use serde::Deserialize;

use crate::FigureError;

const COLOURINGS: [(&str, Option<ColourBy>); 11] = [
    ("none", None),
    ("lane-type", Some(ColourBy::LaneType)),
    ("curvature", Some(ColourBy::Curvature)),
    ("radius", Some(ColourBy::Radius)),
    ("width", Some(ColourBy::Width)),
    ("slope", Some(ColourBy::Slope)),
    ("height", Some(ColourBy::Height)),
    ("speed-limit", Some(ColourBy::SpeedLimit)),
    ("direction", Some(ColourBy::Direction)),
    ("junction", Some(ColourBy::Junction)),
    ("road", Some(ColourBy::Road)),
];
/// These words of `layers` decide how the map is read, and are for whoever opens it.
const READING_WORDS: [&str; 2] = ["temporary-lanes", "draped"];
/// No position or distance in a map is larger than this many metres.
const MAX_COORDINATE: f64 = 2e9;

/// Each is the text of the attribute with its name.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default)]
pub struct FigureOptions {
    pub view: Option<String>,
    pub selection: Option<String>,
    pub route: Option<String>,
    pub layers: Option<String>,
    pub colouring: Option<String>,
    pub theme: Option<String>,
    pub annotations: Option<String>,
    pub step: Option<String>,
}

pub enum Subject<'a> {
    Whole,
    Annotations,
    /// The names have commas between them.
    Items(&'a str),
}

pub enum Viewpoint<'a> {
    Camera(Camera),
    Framing { subject: Subject<'a>, is_from_above: bool },
}

/// A colouring has the ends of its scale, where the user has chosen them.
pub type Colouring = (ColourBy, Option<[f64; 2]>);

/// Words match whatever their letter case and their hyphens.
fn is_word(text: &str, word: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(|it: char| !it.is_alphabetic(), "");
    letters(text) == letters(word)
}

pub fn word<T: Copy>(option: &'static str, text: &str, known: &[(&str, T)]) -> Result<T, FigureError> {
    let expected = || format!("one of {}", Vec::from_iter(known.iter().map(|(name, _)| *name)).join(", "));
    let found = known.iter().find(|(name, _)| is_word(text, name));
    found.map(|(_, value)| *value).ok_or_else(|| FigureError::option(option, text, expected()))
}

fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it.is_whitespace() || ",;".contains(it)).filter(|part| !part.is_empty())
}

/// An id may hold any character, so the word is only taken where it stands alone.
fn split_at_to(text: &str) -> Option<[&str; 2]> {
    let at = text.to_ascii_lowercase().find(" to ")?;
    Some([text[..at].trim(), text[at + " to ".len()..].trim()])
}

pub fn camera(text: &str) -> Option<Camera> {
    let numbers = list(text).map(|part| parse_number(part).filter(|number| number.abs() <= MAX_COORDINATE));
    let [x, y, z, distance, heading, tilt] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    Some(Camera { target: DVec3::new(x, y, z), distance, heading, tilt, ..Camera::default() }.within_limits())
}

/// A layer's name has hyphens in the manual, and capitals in the viewer.
pub fn hyphenated(name: &str) -> String {
    let letter = |it: char| it.is_ascii_uppercase().then_some('-').into_iter().chain([it.to_ascii_lowercase()]);
    name.chars().flat_map(letter).collect()
}

pub fn given(option: &Option<String>) -> Option<&str> {
    option.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

impl FigureOptions {
    pub fn has_layer(&self, name: &str) -> bool {
        self.layers.as_deref().is_some_and(|text| list(text).any(|word| is_word(word, name)))
    }

    pub(crate) fn drawn_layers(&self) -> Result<Layers, FigureError> {
        let Some(text) = &self.layers else { return Ok(Layers::USUAL) };
        let names = Layer::NAMED.map(|(name, _)| hyphenated(name));
        let drawn = names.iter().zip(Layer::NAMED).map(|(name, (_, layer))| (name.as_str(), Some(layer)));
        let known: Vec<_> = drawn.chain(["labels"].into_iter().chain(READING_WORDS).map(|name| (name, None))).collect();
        list(text).filter_map(|name| word("layers", name, &known).transpose()).collect()
    }

    pub(crate) fn chosen_theme(&self) -> Result<Theme, FigureError> {
        let known = [("light", Theme::Light), ("dark", Theme::Dark), ("system", Theme::Light)];
        word("theme", given(&self.theme).unwrap_or("light"), &known)
    }

    pub(crate) fn chosen_colouring(&self) -> Result<Option<Colouring>, FigureError> {
        let text = given(&self.colouring).unwrap_or("none");
        let start = text.char_indices().map(|(at, _)| at).find(|at| {
            text[*at..].trim_start_matches('-').trim_start_matches('.').starts_with(|it: char| it.is_ascii_digit())
        });
        let (name, ends) = text.split_at(start.unwrap_or(text.len()));
        let range = match split_at_to(ends).map(|ends| ends.map(parse_number)) {
            Some([Some(low), Some(high)]) if low < high => Some([low, high]),
            _ if ends.is_empty() => None,
            _ => return Err(FigureError::option("colouring", text, "a rising range, as in width 2 to 4")),
        };
        Ok(word("colouring", name.trim(), &COLOURINGS)?.map(|by| (by, range)))
    }

    pub(crate) fn route_ends(&self) -> Result<Option<[&str; 2]>, FigureError> {
        let refusal = |text| FigureError::option("route", text, "FROM to TO, with the names of two lanes");
        given(&self.route).map(|text| split_at_to(text).ok_or_else(|| refusal(text))).transpose()
    }

    pub(crate) fn viewpoint(&self) -> Viewpoint<'_> {
        let text = given(&self.view).unwrap_or("whole");
        let after_top =
            text.split_at_checked("top of ".len()).filter(|(start, _)| start.eq_ignore_ascii_case("top of "));
        let (name, is_top) = (after_top.map_or(text, |(_, rest)| rest.trim()), text.eq_ignore_ascii_case("top"));
        let subject = match name.to_ascii_lowercase().as_str() {
            "whole" | "top" => Subject::Whole,
            "annotations" => Subject::Annotations,
            _ => Subject::Items(name),
        };
        camera(text)
            .map_or(Viewpoint::Framing { subject, is_from_above: is_top || after_top.is_some() }, Viewpoint::Camera)
    }
}
