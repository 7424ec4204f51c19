//! Builds and writes XML elements.

use std::io::{self, Write};

use quick_xml::{
    Writer,
    events::{BytesCData, BytesStart, Event},
};
use roadlens_geometry::{Cubic, Piecewise, rounded};
use roadlens_network::End;

/// A coordinate of ten million metres keeps its micrometres with this many digits.
const DIGITS: usize = 13;

pub struct Element {
    start: BytesStart<'static>,
    children: Vec<Self>,
    text: Option<String>,
}

fn significant(value: f64, digits: usize) -> String {
    let value: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    match value.abs() {
        ..1e-30 => "0".into(),
        ..1e-5 => format!("{value:e}"),
        _ => value.to_string(),
    }
}

pub fn end_name(end: End) -> &'static str {
    ["start", "end"][end as usize]
}

pub fn link_name(end: End) -> &'static str {
    ["predecessor", "successor"][end as usize]
}

pub fn user_data(code: &str, value: &str) -> Element {
    Element::new("userData").with("code", code).with("value", value)
}

/// Gives the records that hold within a range, with s counted from its start.
pub fn cubics(name: &'static str, key: &str, profile: &Piecewise<Cubic>, range: [f64; 2]) -> Vec<Element> {
    let record = |([s, _], cubic, ds): ([f64; 2], &Cubic, f64)| {
        Element::new(name).exact(key, s - range[0]).coefficients(["a", "b", "c", "d"], cubic.shifted(ds))
    };
    profile.spans_within(range).map(record).collect()
}

/// Gives the records of a whole road, or none where they are all zero.
pub fn profile(name: &'static str, profile: &Piecewise<Cubic>) -> Vec<Element> {
    let is_zero = profile.records().iter().all(|(_, cubic)| *cubic == Cubic::default());
    if is_zero { Vec::new() } else { cubics(name, "s", profile, [0.0, f64::MAX]) }
}

impl Element {
    pub fn new(name: &'static str) -> Self {
        Self { start: BytesStart::new(name), children: Vec::new(), text: None }
    }

    /// XML cannot hold control characters, even as references.
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        let is_forbidden = |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
        self.start.push_attribute((key, value.to_string().replace(is_forbidden, " ").as_str()));
        self
    }

    /// Adds a number that others must agree with, such as an s or a heading.
    pub fn exact(self, key: &str, value: f64) -> Self {
        self.with(key, significant(value, DIGITS))
    }

    /// Adds a number to four decimals.
    pub fn number(self, key: &str, value: f64) -> Self {
        self.exact(key, rounded(value, 4))
    }

    pub fn coefficients(self, keys: [&str; 4], Cubic(values): Cubic) -> Self {
        keys.into_iter().zip(values).fold(self, |element, (key, value)| element.with(key, significant(value, 10)))
    }

    pub fn child(self, child: Self) -> Self {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Gives nothing where there are no children.
    pub fn around(name: &'static str, children: impl IntoIterator<Item = Self>) -> Option<Self> {
        Some(Self::new(name).children(children)).filter(|element| !element.children.is_empty())
    }

    pub fn text(self, text: String) -> Self {
        Self { text: Some(text.replace(char::is_control, " ")), ..self }
    }

    pub fn write<W: Write>(&self, out: &mut Writer<W>) -> io::Result<()> {
        if self.children.is_empty() && self.text.is_none() {
            return out.write_event(Event::Empty(self.start.borrow()));
        }
        out.write_event(Event::Start(self.start.borrow()))?;
        for part in self.text.iter().flat_map(|text| BytesCData::escaped(text)) {
            out.write_event(Event::CData(part))?;
        }
        self.children.iter().try_for_each(|child| child.write(out))?;
        out.write_event(Event::End(self.start.to_end()))
    }
}
