//! A parsed field, whose accessors report what they cannot read.

use roadlens_source::{Findings, Span};

use super::schema::{Field, Type, enum_name};
use crate::rules;

/// The fields inside a message follow it.
pub struct Node<'a> {
    pub field: &'static Field,
    pub span: Span,
    /// This is as the file has it, and empty for a message.
    pub value: &'a str,
    pub descendants: usize,
}

#[derive(Clone, Copy)]
pub struct Message<'a> {
    node: &'a Node<'a>,
    inside: &'a [Node<'a>],
    pub findings: &'a Findings,
}

impl<'a> Message<'a> {
    pub fn all(mut nodes: &'a [Node<'a>], findings: &'a Findings) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let node = nodes.split_off_first()?;
            Some(Self { node, inside: nodes.split_off(..node.descendants)?, findings })
        })
    }

    pub fn name(self) -> &'static str {
        self.node.field.1
    }

    pub fn span(self) -> Span {
        self.node.span
    }

    pub fn fields(self) -> impl Iterator<Item = Self> {
        Self::all(self.inside, self.findings)
    }

    pub fn children(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.fields().filter(move |child| child.name() == name)
    }

    /// Of a field that is repeated by mistake, the last holds.
    pub fn child(self, name: &'static str) -> Option<Self> {
        self.children(name).last()
    }

    /// Gives the fields of one name, at any depth.
    pub fn descendants(self, name: &'static str) -> impl Iterator<Item = Self> {
        let named = self.inside.iter().enumerate().filter(move |(_, node)| node.field.1 == name);
        named.map(move |(at, node)| Self { node, inside: &self.inside[at + 1..][..node.descendants], ..self })
    }

    /// Reads a child that may be left out.
    pub fn number(self, name: &'static str) -> Option<f64> {
        let child = self.child(name)?;
        let text = child.node.value;
        let number = text.strip_suffix(['f', 'F']).unwrap_or(text).parse().ok().filter(|it: &f64| it.is_finite());
        if number.is_none() {
            self.findings.error(child.span(), rules::NOT_A_NUMBER, format!("{name} is {text}; expected a number"));
        }
        number
    }

    pub fn flag(self, name: &'static str) -> bool {
        self.child(name).is_some_and(|child| child.node.value.starts_with(['t', 'T', '1']))
    }

    /// Gives its own value: a string without its quotes, or the name of an enum's value as the schema spells it.
    pub fn value(self) -> Option<String> {
        let text = self.node.value;
        let text = if text.starts_with(['"', '\'']) { unquoted(text) } else { text.to_owned() };
        match self.node.field.2 {
            Type::Message(_) => None,
            Type::Enum(names) => {
                let named = || names.split(' ').find(|name| *name != "-" && name.eq_ignore_ascii_case(&text));
                let name = text.parse().ok().and_then(|number| enum_name(names, number)).or_else(named);
                if name.is_none() {
                    let known = names.trim_start_matches("- ").replace(' ', ", ");
                    let message = format!("{} is {text}; expected one of {known}", self.name());
                    self.findings.warning(self.span(), rules::UNKNOWN, message);
                }
                name.map(str::to_owned)
            }
            _ => Some(text),
        }
    }

    /// Gives the text of an `Id` message, unless it is empty.
    pub fn id(self) -> Option<String> {
        self.child("id")?.value().filter(|id| !id.is_empty())
    }
}

/// Joins strings that follow one another, and reads their escapes.
fn unquoted(strings: &str) -> String {
    let (mut bytes, mut rest, mut is_inside) = (Vec::new(), strings.as_bytes(), false);
    let digits = |rest: &mut &[u8], radix: u32, most: usize| {
        let (mut number, mut count) = (0_u32, 0);
        while let Some(digit) = rest.first().filter(|_| count < most).and_then(|it| char::from(*it).to_digit(radix)) {
            (number, count, *rest) = (number * radix + digit, count + 1, &rest[1..]);
        }
        number
    };
    while let Some(&byte) = rest.split_off_first() {
        match byte {
            _ if byte == strings.as_bytes()[0] => is_inside = !is_inside,
            b'#' if !is_inside => rest = &rest[rest.iter().take_while(|it| !b"\r\n".contains(it)).count()..],
            _ if !is_inside => {}
            b'\\' if matches!(rest, [b'0'..=b'7', ..]) => bytes.push(digits(&mut rest, 8, 3) as u8),
            b'\\' => match rest.split_off_first().copied().unwrap_or_default() {
                b'x' | b'X' => bytes.push(digits(&mut rest, 16, 2) as u8),
                width @ (b'u' | b'U') => {
                    let character = char::from_u32(digits(&mut rest, 16, if width == b'u' { 4 } else { 8 }));
                    bytes.extend(character.unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut [0; 4]).bytes());
                }
                // The letters stand for the control characters from 7 on.
                other => bytes.push(b"abtnvfr".iter().position(|it| *it == other).map_or(other, |at| 7 + at as u8)),
            },
            _ => bytes.push(byte),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
