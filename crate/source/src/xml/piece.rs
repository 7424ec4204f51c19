//! Cuts a document into runs of whole records, which can be read apart.
//!
//! A cut is guessed from the look of a start tag, and so can fall into a comment or a nested element. The piece before
//! it is then not well formed. If all pieces are, every cut was right.

use std::{borrow::Cow, cell::Cell, ops::Range};

use encoding_rs::UTF_8;

use super::{fault::Fault, fragments::qualified_root_name};
use crate::{Lines, ReadError, Source};

/// The search for a piece's end reads this much at first.
const LOOK_AHEAD_BYTES: usize = 1 << 16;
/// The root's start tag is looked for in this much text.
const PROLOG_BYTES: usize = 1 << 16;

/// A whole document, or some of its records inside a copy of its root.
pub struct XmlPiece<'a> {
    pub(super) source: &'a Source,
    pub(super) text: Cow<'a, str>,
    /// The text starts at this offset in the source, as far as the spans of its records go.
    pub(super) offset: usize,
    /// This range of the text is the source's own.
    own: Range<usize>,
    pub(super) tags: Cell<usize>,
}

/// Finds the first start tag with one of some names.
fn find_record(bytes: &[u8], names: &[&str]) -> Option<usize> {
    memchr::memchr_iter(b'<', bytes).find(|at| {
        let after = |name: &&str| bytes[at + 1..].strip_prefix(name.as_bytes())?.first();
        names.iter().filter_map(after).any(u8::is_ascii_whitespace)
    })
}

impl<'a> XmlPiece<'a> {
    pub fn whole(source: &'a Source) -> Self {
        let text = source.text();
        Self { source, text: text.into(), offset: 0, own: 0..text.len(), tags: 0.into() }
    }

    /// Returns the root's name as it is written, if the document can be cut.
    pub fn root_of(source: &Source) -> Option<String> {
        qualified_root_name(source.bytes(0..PROLOG_BYTES).utf8_chunks().next()?.valid())
    }

    /// Takes the text from the first record in a range to the first after it. Only records with one of the `names` count.
    /// Gives nothing if the text is not UTF-8, or cannot be read.
    pub fn cut(source: &'a Source, root: &str, names: &[&str], range: Range<usize>) -> Option<Self> {
        let (opening, closing) = (format!("<{root}>"), format!("</{root}>"));
        let mut ahead = LOOK_AHEAD_BYTES;
        loop {
            let wanted = range.start..range.end.saturating_add(ahead).min(source.byte_count());
            let bytes = Some(source.bytes(wanted.clone())).filter(|bytes| bytes.len() == wanted.len())?;
            let start = if range.start == 0 { Some(0) } else { find_record(&bytes, names) };
            let Some(start) = start.filter(|start| *start < range.len()) else {
                let text = format!("{opening}{closing}").into();
                return Some(Self { source, text, offset: 0, own: 0..0, tags: 0.into() });
            };
            let end = bytes.get(range.len()..).and_then(|rest| find_record(rest, names)).map(|at| range.len() + at);
            if end.is_none() && wanted.end < source.byte_count() {
                ahead = ahead.saturating_mul(4);
                continue;
            }
            let own = &bytes[start..end.unwrap_or(bytes.len())];
            let own = UTF_8.decode_without_bom_handling_and_without_replacement(own)?;
            let opening = if range.start == 0 { "" } else { &opening };
            let text = [opening, &own, if end.is_some() { &closing } else { "" }].concat().into();
            let offset = (range.start + start).checked_sub(opening.len())?;
            return Some(Self { source, text, offset, own: opening.len()..opening.len() + own.len(), tags: 0.into() });
        }
    }

    pub fn is_first(&self) -> bool {
        self.own.start == 0
    }

    pub fn source(&self) -> &'a Source {
        self.source
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn lines(&self) -> Lines {
        Lines::of(self.text[self.own.clone()].as_bytes())
    }

    /// Counts the tags that count toward a document's limit, once the piece has been read.
    pub fn tag_count(&self) -> usize {
        self.tags.get()
    }

    /// A fault in a part may only show a wrong cut, and so is not worth the reading that explains it.
    pub(super) fn explain(&self, fault: Fault) -> ReadError {
        match self.text {
            Cow::Borrowed(_) => fault.explain(self.source),
            Cow::Owned(_) => ReadError::new("a piece cannot be read alone"),
        }
    }
}
