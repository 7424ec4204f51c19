//! Reads single facts straight from the text, without building a record.

use quick_xml::{Reader, events::Event};

use super::unescaped;
use crate::{Source, Span};

/// Returns the attributes of the element at a span, in file order.
pub fn attributes(source: &Source, span: Span) -> Vec<(String, String)> {
    let text = source.read(span);
    let Ok(Event::Start(tag) | Event::Empty(tag)) = Reader::from_str(&text).read_event() else {
        return Vec::new();
    };
    let mut attributes = tag.attributes();
    let pairs = attributes.with_checks(false).flatten();
    pairs.map(|attribute| (attribute.key.into_inner().to_owned(), unescaped(&attribute.value))).collect()
}

/// Returns the text directly inside the element at a span, without surrounding blanks.
pub fn content(source: &Source, span: Span) -> String {
    expanded_content(source, span, unescaped)
}

pub fn expanded_content(source: &Source, span: Span, expand: impl Fn(&str) -> String) -> String {
    let element = source.read(span);
    let (mut reader, mut depth, mut content) = (Reader::from_str(&element), 0, String::new());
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

/// Returns the root element's name, or `None` if the text does not start as XML.
pub fn root_name(text: &str) -> Option<String> {
    qualified_root_name(text).map(|name| name.split_once(':').map_or(&*name, |(_, local)| local).to_owned())
}

pub fn qualified_root_name(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(tag.name().into_inner().to_owned()),
            Event::Eof => return None,
            _ => {}
        }
    }
}
