//! Changes to an XML file that leave every other byte as it was.

use std::{cell::OnceCell, ops::Range};

use quick_xml::{Reader, events::attributes::Attributes};
use roadlens_geometry::SharedSort;

use super::{
    Xml, escaped,
    indentation::{step_near, unfolded},
};
use crate::{Findings, ReadError, SharedEnds, Source, Span, Splice, splice::splices_in};

/// New XML is laid out like the text within so many bytes, so that a large text need not be read.
const REACH: usize = 1 << 16;
/// An indentation has at most so many bytes.
const MAX_LEAD: usize = 1 << 10;

/// A set of changes to a source. No two of them may overlap.
pub struct TextPatch<'a> {
    source: &'a Source,
    changes: Vec<(Span, String)>,
    /// This is the file's indentation for each level.
    step: OnceCell<String>,
}

fn at(offset: u32) -> Span {
    Span { start: offset, end: offset }
}

fn has_line_end(text: &str) -> bool {
    text.contains(['\r', '\n'])
}

/// Checks that text is any number of elements, with none left open.
fn check_fragment(text: &str) -> Result<(), ReadError> {
    let (mut source, findings) = (Source::default(), Findings::default());
    source.add("", format!("<end-of-text>{text}</end-of-text>"), &findings);
    Xml::new(&source, &findings).read(|_| Ok(())).map(drop)
}

impl<'a> TextPatch<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, changes: Vec::new(), step: OnceCell::new() }
    }

    /// Replaces an element with what a user has typed, in the element's own line ends.
    pub fn rewrite(&mut self, element: Span, typed: &str) -> Result<(), ReadError> {
        let old = &*self.source.read(element);
        // An element that needs its document's entities is checked when the whole file is read again.
        check_fragment(typed).or_else(|fault| if check_fragment(old).is_ok() { Err(fault) } else { Ok(()) })?;
        let line_end = ["\r\n", "\r"].into_iter().find(|end| old.contains(end)).unwrap_or("\n");
        let new = typed.replace("\r\n", "\n").replace(['\r', '\n'], line_end);
        let alike = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        };
        let head = alike(&mut old.chars().zip(new.chars()));
        let tail = alike(&mut old[head..].chars().rev().zip(new[head..].chars().rev()));
        let span = Span { start: element.start + head as u32, end: element.end - tail as u32 };
        self.changes.push((span, new[head..new.len() - tail].to_owned()));
        Ok(())
    }

    /// Returns the text between the brackets of an element's start tag, and the tag's name.
    fn start_tag(&self, element: Span) -> (String, String) {
        let text = self.source.read(element);
        let mut reader = Reader::from_str(&text);
        _ = reader.read_event();
        let inside = text.get(1..(reader.buffer_position() as usize).saturating_sub(1)).unwrap_or_default();
        let inside = inside.strip_suffix('/').unwrap_or(inside);
        (inside.into(), inside.split_ascii_whitespace().next().unwrap_or_default().into())
    }

    pub fn set_attribute(&mut self, element: Span, name: &str, value: &str) {
        let (inside, tag) = self.start_tag(element);
        let mut attributes = Attributes::new(&inside, tag.len());
        let old = attributes.with_checks(false).flatten().find(|old| old.key.into_inner().eq_ignore_ascii_case(name));
        self.changes.push(match old {
            Some(old) => {
                let start = element.start + 1 + (old.value.as_ptr().addr() - inside.as_ptr().addr()) as u32;
                (Span { start, end: start + old.value.len() as u32 }, escaped(value))
            }
            None => {
                let end = element.start + 1 + inside.trim_ascii_end().len() as u32;
                (at(end), format!(" {name}=\"{}\"", escaped(value)))
            }
        });
    }

    /// The range may cut a character, of which only the layout is wanted.
    fn text_near(&self, range: Range<usize>) -> String {
        String::from_utf8_lossy(&self.source.bytes(range)).into()
    }

    /// Returns the line end and indentation before an element, or else the blanks.
    fn lead(&self, element: Span) -> String {
        let start = element.start as usize;
        let before = self.text_near(start.saturating_sub(MAX_LEAD)..start);
        let indented = before.trim_end_matches([' ', '\t']);
        let line = ["\r\n", "\n", "\r"].into_iter().find_map(|end| indented.strip_suffix(end)).unwrap_or(indented);
        before[line.len()..].into()
    }

    /// Removes an element, with its line if it has one to itself.
    pub fn remove(&mut self, element: Span) {
        self.changes.push((Span { start: element.start - self.lead(element).len() as u32, ..element }, String::new()));
    }

    fn step(&self, near: Span) -> &str {
        self.step.get_or_init(|| {
            let start = near.start as usize;
            let before = self.text_near(start.saturating_sub(REACH)..start);
            step_near(&(before.clone() + &self.text_near(start..start + REACH)), before.len()).into()
        })
    }

    /// Returns `xml` with its line end and indentation. Nested elements share a line only if the neighbour's do.
    fn laid_out(&self, xml: &str, lead: &str, neighbour: Span) -> String {
        let model = &*self.source.read(neighbour);
        let is_compact = !has_line_end(model) && model.matches('<').count() > 2;
        if is_compact || !has_line_end(lead) || has_line_end(xml) {
            return [lead, xml].concat();
        }
        lead.to_owned() + &unfolded(xml, lead, self.step(neighbour))
    }

    pub fn insert_before(&mut self, sibling: Span, xml: &str) {
        let lead = &self.lead(sibling);
        // The new element goes before the sibling's indentation, so that the sibling may be removed too.
        self.changes.push((at(sibling.start - lead.len() as u32), self.laid_out(xml, lead, sibling)));
    }

    pub fn insert_after(&mut self, sibling: Span, xml: &str) {
        self.changes.push((at(sibling.end), self.laid_out(xml, &self.lead(sibling), sibling)));
    }

    /// Inserts children after a child, or else at the start of the parent. An empty parent can be given children only
    /// once.
    pub fn insert(&mut self, parent: Span, after: Option<Span>, children: &[String]) {
        if after.is_some() || children.is_empty() {
            return after.iter().for_each(|last| children.iter().for_each(|child| self.insert_after(*last, child)));
        }
        let (inside, name) = self.start_tag(parent);
        let end = parent.start + 1 + inside.len() as u32;
        let rest = self.source.read(Span { start: end, ..parent });
        let is_empty_tag = rest.starts_with('/');
        let content = rest.strip_prefix('>').unwrap_or_default();
        let blanks = &content[..content.len() - content.trim_ascii_start().len()];
        let outer = Some(self.lead(parent)).filter(|lead| has_line_end(lead)).unwrap_or_default();
        let inner = if !is_empty_tag && !content[blanks.len()..].starts_with("</") {
            self.lead(at(end + 1 + blanks.len() as u32))
        } else if outer.is_empty() {
            String::new()
        } else {
            [&outer, self.step(parent)].concat()
        };
        let new: String = children.iter().map(|child| self.laid_out(child, &inner, at(parent.start))).collect();
        self.changes.push(if is_empty_tag {
            (Span { start: end, end: parent.end }, format!(">{new}{outer}</{name}>"))
        } else {
            (at(end + 1), if content.starts_with("</") { new + &outer } else { new })
        });
    }

    fn sorted(mut self) -> Vec<(Span, String)> {
        self.changes.order_by_key(|(span, _)| (span.start, span.end));
        self.changes
    }

    pub fn changes_nothing(&self) -> bool {
        self.changes.iter().all(|(span, text)| span.byte_count() == text.len() && self.source.read(*span) == *text)
    }

    /// `bytes` are those that the source was decoded from.
    pub fn apply(self, bytes: &[u8]) -> Vec<u8> {
        Splice::apply_all(&splices_in(bytes, &self.sorted()), bytes)
    }

    /// Gives the changes to a file in which the text has been left, without reading that. Any other patch is given back.
    pub fn into_splices(self) -> Result<(Vec<Splice>, SharedEnds), Self> {
        let Some(offset) = self.source.stored_offset() else { return Err(self) };
        let (length, changes) = (self.source.byte_count(), self.sorted());
        let head = changes.first().map_or(0, |(span, _)| span.start as usize);
        let tail = changes.iter().map(|(span, _)| length - span.end as usize).min().unwrap_or(0);
        let splice = |(span, text): (Span, String)| Splice {
            range: offset + span.start as usize..offset + span.end as usize,
            bytes: text.into(),
        };
        Ok((changes.into_iter().map(splice).collect(), SharedEnds(head, tail)))
    }

    /// Returns the new text of a span that holds all the changes.
    pub fn text_of(self, whole: Span) -> String {
        let (source, mut new, mut start) = (self.source, String::new(), whole.start);
        for (span, text) in self.sorted() {
            new.extend([&*source.read(Span { start, end: span.start }), &text]);
            start = span.end;
        }
        new + &source.read(Span { start, end: whole.end })
    }

    /// Returns the result as a UTF-8 document, whatever the file's encoding was.
    pub fn into_text(mut self) -> String {
        let old = self.source.text();
        if let Some(end) = old.starts_with("<?xml ").then(|| old.find("?>")).flatten() {
            self.changes.push((Span { start: 0, end: end as u32 }, "<?xml version=\"1.0\" encoding=\"UTF-8\"".into()));
        }
        self.text_of(Span { start: 0, end: old.len() as u32 })
    }
}
