//! XML that is a long list of shallow elements, read without a tree. A tree of it takes eight times the file's size,
//! and most of the time.

use std::ops::Range;

use quick_xml::{
    Reader,
    events::{Event, attributes::Attributes},
};

use crate::{Findings, ReadError, Source, Span, Xml, rules};

struct Opening<'a> {
    name: &'a str,
    attributes: Range<usize>,
    span: Span,
}

/// One child of the root element, with its own children. Deeper elements are left out.
#[derive(Default)]
pub struct Record<'a> {
    openings: Vec<Opening<'a>>,
    attributes: Vec<(&'a str, &'a str)>,
    /// The last text or CDATA directly inside it.
    pub content: &'a str,
}

/// An element of a record. Names match in any letter case and namespace.
#[derive(Clone, Copy)]
pub struct Tag<'r, 'a> {
    name: &'a str,
    attributes: &'r [(&'a str, &'a str)],
    pub span: Span,
}

impl<'a> Tag<'_, 'a> {
    pub fn is(self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// An attribute without surrounding blanks, and not yet [`unescaped`]; nothing where it is absent or empty.
    pub fn text(self, name: &str) -> Option<&'a str> {
        let (_, value) = self.attributes.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Some(value.trim_ascii()).filter(|value| !value.is_empty())
    }
}

impl<'a> Record<'a> {
    fn tag(&self, opening: &Opening<'a>) -> Tag<'_, 'a> {
        Tag { name: opening.name, attributes: &self.attributes[opening.attributes.clone()], span: opening.span }
    }

    pub fn head(&self) -> Tag<'_, 'a> {
        self.tag(&self.openings[0])
    }

    pub fn children(&self, name: &'static str) -> impl Iterator<Item = Tag<'_, 'a>> {
        self.openings[1..].iter().map(|opening| self.tag(opening)).filter(move |tag| tag.is(name))
    }

    /// `inside` is what stands between the tag's brackets.
    fn open(&mut self, inside: &'a str, name_length: usize, span: Span) -> Option<()> {
        let first = self.attributes.len();
        for attribute in Attributes::new(inside, name_length).with_checks(false) {
            let attribute = attribute.ok()?;
            let std::borrow::Cow::Borrowed(value) = attribute.value else { return None };
            self.attributes.push((attribute.key.into_inner(), value));
        }
        let prefix = inside.as_bytes()[..name_length].iter().position(|byte| *byte == b':');
        let name = &inside[prefix.map_or(0, |colon| colon + 1)..name_length];
        self.openings.push(Opening { name, attributes: first..self.attributes.len(), span });
        Some(())
    }
}

/// With its character references replaced. One that is not known leaves the text as it is.
pub fn unescaped(text: &str) -> String {
    quick_xml::escape::unescape(text).unwrap_or(text.into()).into_owned()
}

/// Those of the element at a span, in the order of the file.
pub fn attributes(source: &Source, span: Span) -> Vec<(String, String)> {
    let text = source.text().get(span.start as usize..span.end as usize).unwrap_or_default();
    let Ok(Event::Start(tag) | Event::Empty(tag)) = Reader::from_str(text).read_event() else { return Vec::new() };
    let mut attributes = tag.attributes();
    let pairs = attributes.with_checks(false).flatten();
    pairs.map(|attribute| (attribute.key.into_inner().to_owned(), unescaped(&attribute.value))).collect()
}

/// Nothing where the text does not start as XML.
pub fn root_name(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(tag.local_name().into_inner().to_owned()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Shows `visit` each child of the root element in turn.
pub fn read_records<'a>(source: &'a Source, visit: impl FnMut(&Record<'a>)) -> Result<(), ReadError> {
    // The tree parser has the words for what is wrong.
    scan(source.text(), visit).ok_or_else(|| {
        let vague = || ReadError::new("the XML is not well formed").under(rules::MALFORMED);
        Xml::parse(source, &Findings::default()).err().unwrap_or_else(vague)
    })
}

fn scan<'a>(text: &'a str, mut visit: impl FnMut(&Record<'a>)) -> Option<()> {
    let (mut reader, mut record) = (Reader::from_str(text), Record::default());
    let (mut depth, mut roots) = (0_usize, 0);
    reader.config_mut().trim_text_start = true;
    loop {
        let event = reader.read_event().ok()?;
        let end = reader.buffer_position() as usize;
        // An event's own text does not outlive it, so the same is taken from the source.
        let before =
            |closer: &str, length: usize| text.get(end.checked_sub(closer.len() + length)?..end - closer.len());
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                roots += usize::from(depth == 0);
                if depth == 1 || depth == 2 {
                    let closer = if matches!(event, Event::Start(_)) { ">" } else { "/>" };
                    let span = Span { start: (end - closer.len() - tag.len() - 1) as u32, end: end as u32 };
                    record.open(before(closer, tag.len())?, tag.name().into_inner().len(), span)?;
                }
                depth += usize::from(matches!(event, Event::Start(_)));
            }
            Event::End(_) => depth = depth.checked_sub(1)?,
            Event::Text(content) if depth == 2 => record.content = before("", content.len())?,
            Event::CData(content) if depth == 2 => record.content = before("]]>", content.len())?,
            Event::Eof => return (depth == 0 && roots == 1).then_some(()),
            _ => {}
        }
        if let Some(head) = record.openings.first_mut().filter(|_| depth == 1) {
            head.span.end = end as u32;
            visit(&record);
            record.openings.clear();
            record.attributes.clear();
            record.content = "";
        }
    }
}
