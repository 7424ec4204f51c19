//! Parses protobuf's text format, one field of the map at a time.

use roadlens_source::{Findings, MAX_ELEMENTS, ReadError, Source, Span, meant, over_limit};

use super::{
    message::{Message, Node},
    schema::{Field, MAP, Type},
};
use crate::rules;

const MAX_DEPTH: usize = 200;

struct Parser<'a> {
    source: &'a Source,
    text: &'a str,
    at: usize,
    findings: &'a Findings,
    nodes: Vec<Node<'a>>,
}

/// Calls `visit` with each field of the map.
pub fn parse(source: &Source, findings: &Findings, visit: &mut dyn FnMut(Message)) -> Result<(), ReadError> {
    let mut parser = Parser { source, text: source.text(), at: 0, findings, nodes: Vec::new() };
    while parser.peek().is_some() {
        parser.field(Some(MAP), 0)?;
        Message::all(&parser.nodes, findings).for_each(&mut *visit);
        parser.nodes.clear();
    }
    Ok(())
}

impl<'a> Parser<'a> {
    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|byte| is_skipped(**byte)).count();
    }

    /// Skips blanks and comments, and gives the next byte.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.skip_while(|byte| byte.is_ascii_whitespace());
            match self.text.as_bytes().get(self.at) {
                Some(b'#') => self.skip_while(|byte| byte != b'\n' && byte != b'\r'),
                next => return next.copied(),
            }
        }
    }

    fn take(&mut self, wanted: u8) -> bool {
        let end = self.at;
        let is_there = self.peek() == Some(wanted);
        self.at = if is_there { self.at + 1 } else { end };
        is_there
    }

    fn span_from(&self, start: usize) -> Span {
        Span { start: start as u32, end: self.at as u32 }
    }

    fn expected(&mut self, wanted: &str) -> ReadError {
        let cause = match self.peek().and_then(|_| self.text[self.at..].chars().next()) {
            None => format!("it is cut off; expected {wanted}"),
            Some('0'..='9') if self.text[..self.at].ends_with(',') => "a number has a decimal comma".into(),
            Some(found) => format!("expected {wanted}, and found \"{found}\""),
        };
        ReadError::at(self.source.place(self.span_from(self.at)), cause).under(rules::DAMAGED)
    }

    fn word(&mut self) -> &'a str {
        let start = self.at;
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || b"_.+-".contains(&byte));
        &self.text[start..self.at]
    }

    /// There are no `fields` inside one that the schema lacks.
    fn field(&mut self, fields: Option<&'static [Field]>, depth: usize) -> Result<(), ReadError> {
        if !self.peek().is_some_and(|byte| byte.is_ascii_alphabetic() || byte == b'_') {
            return Err(self.expected(if depth == 0 { "the name of a field" } else { "a field or a closing brace" }));
        }
        let (start, name) = (self.at, self.word());
        let field = fields.and_then(|fields| fields.iter().find(|field| field.1.eq_ignore_ascii_case(name)));
        if let (Some(fields), None) = (fields, field) {
            let effect = "It is not read, and Apollo refuses the map";
            let (rule, message) = match meant(name, fields.iter().map(|field| field.1)) {
                Some(known) => (rules::MISSPELT, format!("there is no field {name}; expected {known}. {effect}")),
                None => (rules::UNKNOWN_NAME, format!("there is no field {name} here. {effect}")),
            };
            self.findings.warning(self.span_from(start), rule, message);
        }
        let has_colon = self.take(b':');
        if !self.take(b'[') {
            self.value(field, start, has_colon, depth)?;
        } else {
            while !self.take(b']') {
                self.peek();
                self.value(field, self.at, true, depth)?;
            }
        }
        self.skip_separator();
        Ok(())
    }

    fn skip_separator(&mut self) {
        _ = self.take(b',') || self.take(b';');
    }

    /// The value's span includes its separator, so that the text stays well formed without it.
    fn value(
        &mut self,
        field: Option<&'static Field>,
        start: usize,
        has_colon: bool,
        depth: usize,
    ) -> Result<(), ReadError> {
        if depth > MAX_DEPTH {
            return Err(over_limit(MAX_DEPTH, "levels of nesting"));
        } else if self.nodes.len() > MAX_ELEMENTS {
            return Err(over_limit(MAX_ELEMENTS, "fields in one record"));
        }
        let inner = field.and_then(|field| if let Type::Message(inner) = field.2 { Some(inner) } else { None });
        let (index, next) = (self.nodes.len(), self.peek());
        self.nodes.extend(field.map(|field| Node { field, span: Span::default(), value: "", descendants: 0 }));
        let value = match next {
            Some(open @ (b'{' | b'<')) if field.is_none() || inner.is_some() => {
                self.at += 1;
                while !self.take(if open == b'{' { b'}' } else { b'>' }) {
                    self.field(inner, depth + 1)?;
                }
                ""
            }
            _ if inner.is_some() => return Err(self.expected("an opening brace")),
            _ if !has_colon => return Err(self.expected("a colon")),
            Some(quote @ (b'"' | b'\'')) => self.strings(quote)?,
            _ => Some(self.word()).filter(|word| !word.is_empty()).ok_or_else(|| self.expected("a value"))?,
        };
        self.skip_separator();
        if let Some(field) = field {
            let descendants = self.nodes.len() - index - 1;
            self.nodes[index] = Node { field, span: self.span_from(start), value, descendants };
        }
        Ok(())
    }

    /// Gives strings that follow one another, with their quotes.
    fn strings(&mut self, quote: u8) -> Result<&'a str, ReadError> {
        let start = self.at;
        while self.take(quote) {
            loop {
                self.skip_while(|byte| ![quote, b'\\', b'\n'].contains(&byte));
                match self.text.as_bytes()[self.at..] {
                    [b'\\', escaped, ..] => self.at += 1 + usize::from(escaped.is_ascii()),
                    [last, ..] if last == quote => break,
                    _ => return Err(self.expected("a closing quote on the line before")),
                }
            }
            self.at += 1;
        }
        Ok(&self.text[start..self.at])
    }
}
