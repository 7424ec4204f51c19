//! A smaller XML document, made of a larger one's own text.

use quick_xml::{Reader, events::Event};
use roadlens_geometry::SharedSort;

use crate::{Source, Span};

pub struct XmlExtract<'a> {
    source: &'a Source,
    root: Span,
    text: String,
}

impl<'a> XmlExtract<'a> {
    /// `root` is the root's start tag. What stands before it is kept, for the sake of licences and entities.
    pub fn new(source: &'a Source, root: Span) -> Self {
        let prolog = source.slice(Span { start: 0, end: root.start });
        let mut text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
        let (mut reader, mut start) = (Reader::from_str(prolog), 0);
        while let Some(event) = reader.read_event().ok().filter(|event| !matches!(event, Event::Eof)) {
            let end = reader.buffer_position() as usize;
            if matches!(event, Event::Comment(_) | Event::DocType(_) | Event::PI(_)) {
                text.extend([prolog.get(start..end).unwrap_or_default(), "\n"]);
            }
            start = end;
        }
        text += source.slice(root);
        Self { source, root, text }
    }

    /// Adds a child of the root, without the `dropped` elements inside it. None of those may hold another.
    pub fn copy(&mut self, span: Span, dropped: &mut [Span]) {
        self.start_line(span);
        dropped.order_by_key(|inner| inner.start);
        let mut start = span.start;
        for inner in dropped {
            self.text += self.source.slice(Span { start, end: inner.start }).trim_ascii_end();
            start = inner.end;
        }
        self.text += self.source.slice(Span { start, end: span.end });
    }

    /// Adds a child of the root, with one more child of its own.
    pub fn copy_with(&mut self, span: Span, child: &str) {
        self.start_line(span);
        let element = self.source.slice(span);
        match element.strip_suffix("/>") {
            Some(tag) => self.text.extend([tag, ">", child, "</", tag_name(tag), ">"]),
            None => {
                let (inside, end_tag) = element.split_at(element.rfind('<').unwrap_or(0));
                self.text.extend([inside, child, end_tag]);
            }
        }
    }

    /// Adds a child of the root that the source does not have.
    pub fn add(&mut self, element: &str) {
        self.text.extend(["\n  ", element]);
    }

    pub fn finish(self) -> String {
        self.text + "\n</" + tag_name(self.source.slice(self.root)) + ">\n"
    }

    fn start_line(&mut self, span: Span) {
        let before = self.source.slice(Span { start: 0, end: span.start });
        self.text.extend(["\n", &before[before.trim_end_matches([' ', '\t']).len()..]]);
    }
}

/// Returns a tag's name with its prefix.
fn tag_name(tag: &str) -> &str {
    tag.trim_start_matches('<').split([' ', '\t', '\r', '\n', '/', '>']).next().unwrap_or_default()
}
