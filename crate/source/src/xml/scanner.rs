//! Turns quick-xml's events into records, and enforces the limits on them.

use std::borrow::Cow;

use quick_xml::{
    Reader,
    events::{Event, attributes::Attributes},
};

use super::{
    entities::Entities,
    fault::Fault,
    raw_element::{Node, RawElement, Record},
};
use crate::{
    Findings, Source, Span,
    limits::{MAX_ATTRIBUTES_PER_ELEMENT, MAX_DEPTH, MAX_ELEMENTS, MAX_RECORD_ATTRIBUTES},
    rules,
};

const DECLARATION: &[u8] = b"<?xml";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The document must be well formed, and references in values are expanded.
    Strict,
    /// Only the nesting of tags is checked, and values stay as they are written.
    Lenient,
}

pub struct Scanner<'a> {
    pub source: &'a Source,
    pub findings: &'a Findings,
    pub entities: Entities,
    is_strict: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a Source, findings: &'a Findings, mode: Mode) -> Self {
        Self { source, findings, entities: Entities::default(), is_strict: mode == Mode::Strict }
    }

    /// `text` starts at `offset` in the source, and its records are nested `level` deep. Returns the span of the root's
    /// start tag, and the number of tags.
    pub fn scan<'t>(
        &self,
        text: &'t str,
        offset: usize,
        level: usize,
        visit: &mut dyn FnMut(RawElement<'_, 't>) -> Result<(), Fault>,
    ) -> Result<(Span, usize), Fault> {
        // quick-xml would skip a mark without counting its bytes.
        if text.starts_with('\u{feff}') {
            return Err(Fault::Message(offset, "there is a second byte order mark".into()));
        }
        let (mut reader, mut record) = (Reader::from_str(text), Record::default());
        reader.config_mut().trim_text_start = true;
        // `open` holds the index in the record of each open element.
        let (mut open, mut root, mut elements) = (Vec::new(), None::<Span>, 0);
        loop {
            let event = reader.read_event();
            let event = event.map_err(|error| Fault::Syntax(offset + reader.error_position() as usize, error))?;
            let end = reader.buffer_position() as usize;
            match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    let closer = if matches!(event, Event::Start(_)) { ">" } else { "/>" };
                    // An event's own text does not outlive it, so the same is taken from the source.
                    let inside = &text[end - closer.len() - tag.len()..end - closer.len()];
                    let start = offset + end - closer.len() - tag.len() - 1;
                    let span = Span { start: start as u32, end: (offset + end) as u32 };
                    elements += 1;
                    if open.is_empty() && root.replace(span).is_some() {
                        return Err(Fault::Message(start, "there is a second root element".into()));
                    } else if self.is_strict && open.len() == MAX_DEPTH {
                        return Err(Fault::Limit(start, MAX_DEPTH, "levels of nesting"));
                    } else if (if self.is_strict { elements } else { record.nodes.len() }) > MAX_ELEMENTS {
                        return Err(Fault::Limit(start, MAX_ELEMENTS, "XML tags"));
                    }
                    open.extend(matches!(event, Event::Start(_)).then_some(record.nodes.len()));
                    self.add(&mut record, inside, tag.name().into_inner().len(), span)?;
                }
                Event::End(_) => {
                    let (index, count) = (open.pop().unwrap_or_default(), record.nodes.len() as u32);
                    if let Some(node) = record.nodes.get_mut(index) {
                        (node.span.end, node.next) = ((offset + end) as u32, count);
                    }
                }
                Event::Eof if open.is_empty() => return Ok((root.ok_or(Fault::Truncated)?, elements)),
                Event::Eof => return Err(Fault::Truncated),
                other if self.is_strict => self.check_non_tag(other, offset + end, root.is_some(), open.is_empty())?,
                _ => {}
            }
            if open.len() <= level && !record.nodes.is_empty() {
                if root.is_some_and(|root| level == 0 || root.start != record.nodes[0].span.start) {
                    visit(record.root())?;
                }
                record.nodes.clear();
                record.attributes.clear();
            }
        }
    }

    /// `inside` is the text between the tag's brackets.
    fn add<'t>(&self, record: &mut Record<'t>, inside: &'t str, name_length: usize, span: Span) -> Result<(), Fault> {
        let (first, start) = (record.attributes.len(), span.start as usize);
        for attribute in Attributes::new(inside, name_length).with_checks(false) {
            let attribute = attribute
                .map_err(|_| Fault::Message(start, "this tag's attributes are not all name=\"value\"".into()))?;
            record.attributes.push((attribute.key.into_inner(), attribute.value));
            if record.attributes.len() > MAX_RECORD_ATTRIBUTES {
                return Err(Fault::Limit(
                    start,
                    MAX_RECORD_ATTRIBUTES,
                    "XML attributes in one element and its content",
                ));
            }
        }
        if self.is_strict {
            self.normalise(&mut record.attributes[first..], inside, start)?;
        }
        let prefix = inside.as_bytes()[..name_length].iter().position(|byte| *byte == b':');
        let (name, next) = (&inside[prefix.map_or(0, |colon| colon + 1)..name_length], record.nodes.len() as u32 + 1);
        record.nodes.push(Node { name, attributes: [first as u32, record.attributes.len() as u32], span, next });
        Ok(())
    }

    /// Checks one tag's attributes, and replaces the references in them.
    fn normalise(&self, attributes: &mut [(&str, Cow<str>)], tag: &str, start: usize) -> Result<(), Fault> {
        if attributes.len() > MAX_ATTRIBUTES_PER_ELEMENT {
            return Err(Fault::Limit(start, MAX_ATTRIBUTES_PER_ELEMENT, "attributes on one element"));
        }
        for (index, (name, _)) in attributes.iter().enumerate() {
            let initial = name.as_bytes().first();
            if attributes[..index].iter().any(|(other, _)| other.as_bytes().first() == initial && other == name) {
                return Err(Fault::Message(start, format!("attribute '{name}' is there twice")));
            }
        }
        if !tag.starts_with(|first: char| first.is_alphabetic() || "_:".contains(first)) {
            return Err(Fault::Message(start, "a '<' is not followed by a name".into()));
        }
        // Without an early exit this is done many bytes at a time.
        if !tag.bytes().fold(false, |is_found, byte| is_found | (byte < b' ') | (byte == b'&') | (byte == b'<')) {
            return Ok(());
        }
        if let Some(at) = tag.find(|found: char| found == '<' || (found < ' ' && !"\t\n\r".contains(found))) {
            let cause = format!("a tag holds {:?}; a quote or a '>' may be missing", char::from(tag.as_bytes()[at]));
            return Err(Fault::Message(start + 1 + at, cause));
        }
        for (_, value) in attributes {
            if let Some(expanded) = self.entities.expand(value, start)? {
                *value = expanded.into();
            }
        }
        Ok(())
    }

    /// Checks an event that is not a tag. The event ends at `end`.
    fn check_non_tag(&self, event: &Event, end: usize, has_root: bool, is_outside: bool) -> Result<(), Fault> {
        let start = end.saturating_sub(event.len());
        match event {
            Event::Decl(_) if has_root => Err(Fault::Message(start, "there is a second XML declaration".into())),
            Event::Decl(_) if *self.source.bytes(0..DECLARATION.len()) != *DECLARATION => {
                // Tools put licence comments before the declaration.
                let message = "the XML declaration must come first; what stands before it is skipped";
                self.findings.warning(Span::default(), rules::DECLARATION, message.into());
                Ok(())
            }
            Event::DocType(doctype) => self.entities.declare(doctype, start),
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) if is_outside => {
                Err(Fault::Message(start, "there is text outside the root element".into()))
            }
            Event::GeneralRef(name) => self.entities.expand(&format!("&{};", &**name), start).map(drop),
            _ => Ok(()),
        }
    }
}
