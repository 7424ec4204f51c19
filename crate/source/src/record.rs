//! One element of an XML file, with all that is inside it.

use std::borrow::Cow;

use quick_xml::{Reader, events::Event};

use crate::{Source, Span, unescaped};

pub(crate) struct Node<'a> {
    pub name: &'a str,
    /// The start and end of its part of the record's.
    pub attributes: [u32; 2],
    pub span: Span,
    /// The index of the first node that is not inside it.
    pub next: u32,
}

/// In the order of the file.
#[derive(Default)]
pub struct Record<'a> {
    pub(crate) nodes: Vec<Node<'a>>,
    pub(crate) attributes: Vec<(&'a str, Cow<'a, str>)>,
}

/// An element whose values outlive its record. Names match in any letter case and namespace.
#[derive(Clone, Copy)]
pub struct Tag<'r, 'a> {
    name: &'a str,
    attributes: &'r [(&'a str, Cow<'a, str>)],
    pub span: Span,
}

impl<'r, 'a> Tag<'r, 'a> {
    pub fn is(self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// An attribute with its blanks.
    pub fn value(self, name: &str) -> Option<&'r Cow<'a, str>> {
        self.attributes.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// An attribute without surrounding blanks, and not yet [`unescaped`]; nothing where it is absent or empty.
    pub fn text(self, name: &str) -> Option<&'a str> {
        let Cow::Borrowed(value) = self.value(name)? else { return None };
        Some(value.trim_ascii()).filter(|value| !value.is_empty())
    }
}

impl<'a> Record<'a> {
    pub(crate) fn tag(&self, index: usize) -> Tag<'_, 'a> {
        let Node { name, attributes: [first, end], span, .. } = self.nodes[index];
        Tag { name, attributes: &self.attributes[first as usize..end as usize], span }
    }

    /// The indices of the nodes directly inside one.
    pub(crate) fn inside(&self, index: usize) -> impl Iterator<Item = usize> {
        let (mut child, end) = (index + 1, self.nodes[index].next as usize);
        std::iter::from_fn(move || {
            let next = self.nodes.get(child).filter(|_| child < end)?.next;
            Some(std::mem::replace(&mut child, next as usize))
        })
    }

    pub fn head(&self) -> Tag<'_, 'a> {
        self.tag(0)
    }

    pub fn children(&self, name: &'static str) -> impl Iterator<Item = Tag<'_, 'a>> {
        self.inside(0).map(|index| self.tag(index)).filter(move |tag| tag.is(name))
    }
}

/// Those of the element at a span, or the fields of a table's row there, in the order of the file.
pub fn attributes(source: &Source, span: Span) -> Vec<(String, String)> {
    if let Some(fields) = crate::table::fields_at(source, span) {
        return fields;
    }
    let Ok(Event::Start(tag) | Event::Empty(tag)) = Reader::from_str(source.slice(span)).read_event() else {
        return Vec::new();
    };
    let mut attributes = tag.attributes();
    let pairs = attributes.with_checks(false).flatten();
    pairs.map(|attribute| (attribute.key.into_inner().to_owned(), unescaped(&attribute.value))).collect()
}

/// The text directly inside the element at a span, without surrounding blanks.
pub fn content(source: &Source, span: Span) -> String {
    expanded_content(source, span, unescaped)
}

pub(crate) fn expanded_content(source: &Source, span: Span, expand: impl Fn(&str) -> String) -> String {
    let (mut reader, mut depth, mut content) = (Reader::from_str(source.slice(span)), 0, String::new());
    loop {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth -= 1,
            Ok(Event::Text(text)) if depth == 1 => content += &text.xml10_content(),
            Ok(Event::CData(text)) if depth == 1 => content += &text.xml10_content(),
            Ok(Event::GeneralRef(name)) if depth == 1 => content += &expand(&format!("&{};", &*name)),
            Ok(Event::Eof) | Err(_) => return content.trim().to_owned(),
            Ok(_) => {}
        }
    }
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
