use roxmltree::{Document, Error, Node, ParsingOptions};

use crate::{Findings, ReadError, Source, Span};

const MAX_NODES: u32 = 24_000_000;
/// No quantity of a road map comes near this, and products of such numbers stay finite.
const LARGEST_NUMBER: f64 = 1e30;

/// A parsed document.
pub struct Xml<'a> {
    document: Document<'a>,
    /// Where the document starts in the source.
    offset: usize,
    findings: &'a Findings,
}

impl<'a> Xml<'a> {
    pub fn parse(source: &'a Source, findings: &'a Findings) -> Result<Self, ReadError> {
        let text = source.text();
        if !text.trim_start().starts_with('<') {
            let cause = if text.trim().is_empty() { "the file is empty" } else { "the file is not XML" };
            return Err(ReadError::at(source.place(Span::default()), cause));
        }
        let options = || ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
        let offset = declaration_offset(text);
        if offset > 0 {
            let message = "the XML declaration must come first; what stands before it is skipped";
            findings.warning(Span::default(), "xml.declaration", message.into());
        }
        match Document::parse_with_options(&text[offset..], options()) {
            Ok(document) => Ok(Self { document, offset, findings }),
            Err(error) => Err(explain(&error, source, offset)),
        }
    }

    pub fn root(&self) -> Element<'_> {
        Element { node: self.document.root_element(), xml: self }
    }
}

/// Tools put licence comments before the declaration, which XML forbids.
fn declaration_offset(text: &str) -> usize {
    let mut rest = text.trim_start();
    while let Some((_, after)) = rest.strip_prefix("<!--").and_then(|comment| comment.split_once("-->")) {
        rest = after.trim_start();
    }
    if rest.starts_with("<?xml ") { text.len() - rest.len() } else { 0 }
}

fn explain(error: &Error, source: &Source, offset: usize) -> ReadError {
    let end = source.text().len() as u32;
    match error {
        Error::NodesLimitReached => ReadError::new(format!("the file is over the limit of {MAX_NODES} XML nodes")),
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream | Error::NoRootNode => {
            ReadError::at(source.place(Span { start: end, end }), "the XML ends too early; the file may be cut short")
        }
        _ => {
            let skipped_lines = source.text()[..offset].matches('\n').count() as u32;
            let place = source.place(source.span_at(error.pos().row + skipped_lines, error.pos().col));
            let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
            ReadError::at(place, format!("the XML is not well formed: {cause}"))
        }
    }
}

/// An XML element whose accessors report what they cannot read. Names match in any letter case and namespace.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    xml: &'a Xml<'a>,
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn is(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    pub fn span(self) -> Span {
        let range = self.node.range();
        Span { start: (self.xml.offset + range.start) as u32, end: (self.xml.offset + range.end) as u32 }
    }

    pub fn elements(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn children(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.elements().filter(move |child| child.is(name))
    }

    pub fn child(self, name: &'static str) -> Option<Self> {
        self.children(name).next()
    }

    /// The elements called `name` inside those called `parent`.
    pub fn grandchildren(self, parent: &'static str, name: &'static str) -> impl Iterator<Item = Self> {
        self.children(parent).flat_map(move |child| child.children(name))
    }

    /// An attribute without surrounding blanks; nothing where it is absent or empty.
    pub fn text(self, name: &str) -> Option<&'a str> {
        let attribute = self.node.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name))?;
        Some(attribute.value().trim()).filter(|value| !value.is_empty())
    }

    /// The text inside, without surrounding blanks.
    pub fn content(self) -> String {
        self.node.children().filter(Node::is_text).filter_map(|node| node.text()).collect::<String>().trim().to_owned()
    }

    pub fn has(self, name: &str, value: &str) -> bool {
        self.text(name).is_some_and(|text| text.eq_ignore_ascii_case(value))
    }

    pub fn flag(self, name: &str) -> bool {
        ["true", "1", "yes"].iter().any(|yes| self.has(name, yes))
    }

    /// One of several words. Any other word is reported.
    pub fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Option<T> {
        let text = self.text(name)?;
        let choice = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        if choice.is_none() {
            self.warning(
                "value.unknown",
                format!("<{}> has {name}=\"{text}\", which is not a known value", self.name()),
            );
        }
        choice.map(|(_, value)| *value)
    }

    /// A number that may be left out. One that is there but unusable is reported.
    pub fn optional_number(self, name: &str) -> Option<f64> {
        let text = self.text(name)?;
        let number = text.parse().ok().or_else(|| {
            let number = text.replacen(',', ".", 1).parse().ok()?;
            let message = format!("<{}> has a decimal comma in {name}=\"{text}\", read as {number}", self.name());
            self.warning("value.decimal-comma", message);
            Some(number)
        });
        let number = number.filter(|number: &f64| number.abs() <= LARGEST_NUMBER);
        if number.is_none() {
            self.error("value.not-a-number", format!("<{}> has {name}=\"{text}\", not a usable number", self.name()));
        }
        number
    }

    /// A number that the element cannot do without.
    pub fn number(self, name: &str) -> Option<f64> {
        self.required(name).and_then(|_| self.optional_number(name))
    }

    /// A required number for which zero is the evident guess. Nothing only where it is there but unusable.
    pub fn number_or_zero(self, name: &str) -> Option<f64> {
        self.optional_number(name).or_else(|| {
            self.text(name).is_none().then(|| {
                self.warning("value.missing", format!("<{}> has no {name}; 0 is used", self.name()));
                0.0
            })
        })
    }

    pub fn integer(self, name: &str) -> Option<i32> {
        let number = self.number(name)?;
        let integer = Some(number as i32).filter(|integer| f64::from(*integer) == number);
        if integer.is_none() {
            self.error("value.not-a-number", format!("<{}> has {name}=\"{number}\", not a whole number", self.name()));
        }
        integer
    }

    pub fn required(self, name: &str) -> Option<&'a str> {
        let text = self.text(name);
        if text.is_none() {
            self.error("value.missing", format!("<{}> has no {name} and is left out", self.name()));
        }
        text
    }

    pub fn error(self, rule: &'static str, message: String) {
        self.xml.findings.error(self.span(), rule, message);
    }

    pub fn warning(self, rule: &'static str, message: String) {
        self.xml.findings.warning(self.span(), rule, message);
    }
}
