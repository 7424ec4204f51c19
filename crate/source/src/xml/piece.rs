//! Cuts a document into runs of whole records, which can be read apart.
//!
//! A cut is guessed from the look of a start tag, and so can fall into a comment or a nested element. The piece before
//! it is then not well formed. If all pieces are, every cut was right.

use std::{borrow::Cow, cell::Cell, ops::Range};

use encoding_rs::UTF_8;
use memchr::arch::all::{is_equal, is_prefix};

use super::{fault::Fault, fragments::qualified_root_name};
use crate::{Lines, ReadError, Source, Span};

/// The search for a piece's end reads this much at first.
const LOOK_AHEAD_BYTES: usize = 1 << 16;
/// The root's start tag is looked for in this much text.
const PROLOG_BYTES: usize = 1 << 16;
/// A piece that has moved is looked for by this much of its start, and compared as a whole at a few such places.
const HEAD_BYTES: usize = 1024;
const MAX_TRIES: usize = 8;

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

fn all_of(source: &Source, range: Range<usize>) -> Option<Cow<'_, [u8]>> {
    Some(source.bytes(range.clone())).filter(|bytes| bytes.len() == range.len())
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
        let mut ahead = LOOK_AHEAD_BYTES;
        loop {
            let wanted = range.start..range.end.saturating_add(ahead).min(source.byte_count());
            let bytes = all_of(source, wanted.clone())?;
            let start = if range.start == 0 { Some(0) } else { find_record(&bytes, names) };
            let Some(start) = start.filter(|start| *start < range.len()) else {
                let text = format!("<{root}></{root}>").into();
                return Some(Self { source, text, offset: 0, own: 0..0, tags: 0.into() });
            };
            let end = bytes.get(range.len()..).and_then(|rest| find_record(rest, names)).map(|at| range.len() + at);
            if end.is_some() || wanted.end == source.byte_count() {
                return Self::inside(source, root, range.start + start, &bytes[start..end.unwrap_or(bytes.len())]);
            }
            ahead = ahead.saturating_mul(4);
        }
    }

    /// Takes all of a range, which lies between other pieces.
    pub fn between(source: &'a Source, root: &str, range: Range<usize>) -> Option<Self> {
        Self::inside(source, root, range.start, &all_of(source, range)?)
    }

    /// `bytes` are those of the source from `start` on.
    fn inside(source: &'a Source, root: &str, start: usize, bytes: &[u8]) -> Option<Self> {
        let own = UTF_8.decode_without_bom_handling_and_without_replacement(bytes)?;
        let opening = if start == 0 { String::new() } else { format!("<{root}>") };
        let closing = if start + own.len() == source.byte_count() { String::new() } else { format!("</{root}>") };
        let (text, offset) = ([&opening, &*own, &closing].concat().into(), start.checked_sub(opening.len())?);
        Some(Self { source, text, offset, own: opening.len()..opening.len() + own.len(), tags: 0.into() })
    }

    /// Finds where the piece at a span of an `earlier` text starts in `source`, if it is still a piece there. The text
    /// before it is thought to have grown by `shift` bytes, give or take the piece's length.
    pub fn find_again(source: &Source, earlier: &Source, span: Span, shift: i64) -> Option<usize> {
        let old = all_of(earlier, span.start as usize..span.end as usize)?;
        let (is_first, is_last) = (span.start == 0, span.end as usize == earlier.byte_count());
        let is_at = |start: &usize| {
            let bytes = source.bytes(*start..start + old.len() + 1);
            let follows: &[u8] = if is_last { b"" } else { b"<" };
            is_first == (*start == 0)
                && bytes.split_at_checked(old.len()).is_some_and(|(new, rest)| is_equal(new, &old) && rest == follows)
        };
        let expected = usize::try_from(i64::from(span.start) + shift).unwrap_or(0);
        Some(expected).filter(is_at).or_else(|| {
            let (from, head) = (expected.saturating_sub(old.len()), &old[..old.len().min(HEAD_BYTES)]);
            let near = source.bytes(from..expected + old.len() + head.len());
            let alike = memchr::memchr_iter(b'<', &near).filter(|at| is_prefix(&near[*at..], head));
            alike.take(MAX_TRIES).map(|at| from + at).find(is_at)
        })
    }

    /// Returns the part of the source that this holds.
    pub fn span(&self) -> Span {
        Span { start: (self.offset + self.own.start) as u32, end: (self.offset + self.own.end) as u32 }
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
