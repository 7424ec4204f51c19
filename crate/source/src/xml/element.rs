use super::{RawElement, fragments::expanded_content, scanner::Scanner};
use crate::{FindingSite, Rule, Severity, Span, parse_number, rules};

/// No quantity of a road map comes near this, and products of such numbers stay finite.
const LARGEST_NUMBER: f64 = 1e30;

/// An XML element whose accessors report what they cannot read. Names match in any letter case and namespace.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    raw: RawElement<'a, 'a>,
    scanner: &'a Scanner<'a>,
}

impl<'a> Element<'a> {
    pub(super) fn new(raw: RawElement<'a, 'a>, scanner: &'a Scanner<'a>) -> Self {
        Self { raw, scanner }
    }

    pub fn name(self) -> &'a str {
        self.raw.name()
    }

    pub fn is(self, name: &str) -> bool {
        self.raw.is(name)
    }

    pub fn span(self) -> Span {
        self.raw.span()
    }

    pub fn attribute_names(self) -> impl Iterator<Item = &'a str> {
        self.raw.attribute_names()
    }

    pub fn elements(self) -> impl Iterator<Item = Self> {
        self.raw.elements().map(move |raw| Self { raw, ..self })
    }

    pub fn children(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.elements().filter(move |child| child.is(name))
    }

    pub fn child(self, name: &'static str) -> Option<Self> {
        self.children(name).next()
    }

    /// Returns the elements called `name` inside those called `parent`.
    pub fn grandchildren(self, parent: &'static str, name: &'static str) -> impl Iterator<Item = Self> {
        self.children(parent).flat_map(move |child| child.children(name))
    }

    /// Returns an attribute without surrounding blanks, or `None` if it is absent or empty.
    pub fn text(self, name: &str) -> Option<&'a str> {
        Some(self.raw.value(name)?.trim_ascii()).filter(|value| !value.is_empty())
    }

    /// Returns the text inside, without surrounding blanks.
    pub fn content(self) -> String {
        let expand = |reference: &str| self.scanner.entities.expand(reference, 0).ok().flatten().unwrap_or_default();
        expanded_content(self.scanner.source, self.span(), expand)
    }

    pub fn has(self, name: &str, value: &str) -> bool {
        self.text(name).is_some_and(|text| text.eq_ignore_ascii_case(value))
    }

    pub fn flag(self, name: &str) -> bool {
        ["true", "1", "yes"].iter().any(|yes| self.has(name, yes))
    }

    /// Reads one of several words. Any other word is reported.
    pub fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Option<T> {
        let text = self.text(name)?;
        let choice = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        if choice.is_none() {
            let known = choices.iter().map(|(word, _)| *word).collect::<Vec<_>>().join(", ");
            self.warning(rules::UNKNOWN, format!("<{}> has {name}=\"{text}\"; expected one of {known}", self.name()));
        }
        choice.map(|(_, value)| *value)
    }

    /// Reads a usable number and reports nothing. It is for a second look at what has already been read.
    pub fn peek(self, name: &str) -> Option<f64> {
        parse_number(self.text(name)?).filter(|number| number.abs() <= LARGEST_NUMBER)
    }

    /// Reads a number that may be left out. One that is there but unusable is reported.
    pub fn optional_number(self, name: &str) -> Option<f64> {
        let text = self.text(name)?;
        let number = text.parse().ok().or_else(|| {
            let number = text.replacen(',', ".", 1).parse().ok()?;
            let message = format!("<{}> has a decimal comma in {name}=\"{text}\", read as {number}", self.name());
            self.warning(rules::DECIMAL_COMMA, message);
            Some(number)
        });
        let number = number.filter(|number: &f64| number.abs() <= LARGEST_NUMBER);
        if number.is_none() {
            let message = format!("<{}> has {name}=\"{text}\"; expected a number within ±1e30", self.name());
            self.error(rules::NOT_A_NUMBER, message);
        }
        number
    }

    /// Reads a required number.
    pub fn number(self, name: &str) -> Option<f64> {
        self.required(name).and_then(|_| self.optional_number(name))
    }

    /// Reads a required number for which zero is the evident guess. Returns `None` only if it is there but unusable.
    pub fn number_or_zero(self, name: &str) -> Option<f64> {
        self.optional_number(name).or_else(|| {
            self.text(name).is_none().then(|| {
                self.warning(rules::MISSING, format!("<{}> has no {name}; 0 is used", self.name()));
                0.0
            })
        })
    }

    pub fn integer(self, name: &str) -> Option<i32> {
        let number = self.number(name)?;
        let integer = Some(number as i32).filter(|integer| f64::from(*integer) == number);
        if integer.is_none() {
            self.error(rules::NOT_A_NUMBER, format!("<{}> has {name}=\"{number}\", not a whole number", self.name()));
        }
        integer
    }

    pub fn required(self, name: &str) -> Option<&'a str> {
        let text = self.text(name);
        if text.is_none() {
            self.error(rules::MISSING, format!("<{}> has no {name} and is left out", self.name()));
        }
        text
    }

    pub fn report(self, severity: Severity, rule: Rule, message: String) {
        self.scanner.findings.report(severity, self.span(), rule, message);
    }

    /// Reports a fault at one s along a lane.
    pub fn report_at(self, s: f64, severity: Severity, rule: Rule, message: String) {
        self.scanner.findings.report(severity, FindingSite { s: Some(s), ..self.span().into() }, rule, message);
    }

    pub fn error(self, rule: Rule, message: String) {
        self.report(Severity::Error, rule, message);
    }

    pub fn warning(self, rule: Rule, message: String) {
        self.report(Severity::Warning, rule, message);
    }

    pub fn note(self, rule: Rule, message: String) {
        self.report(Severity::Note, rule, message);
    }
}
