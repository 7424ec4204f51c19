use std::{
    borrow::Cow,
    io,
    ops::Range,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use crate::{
    Findings, Span, TextPosition, rules,
    stored::{StoredFile, StoredText},
    table_header::TableHeader,
};

/// Columns are counted from the nearest of these checkpoints, so that a file of one line costs no more than others.
const CHECKPOINT_BYTES: usize = 1024;

/// The decoded text of a map's files, one after another.
#[derive(Debug, Default)]
pub struct Source {
    /// This is empty once the text is `stored`.
    text: String,
    stored: Option<StoredText>,
    /// The text is the bytes of its only file from this offset on.
    verbatim_from: Option<usize>,
    /// Each file has its start and its name.
    files: Vec<(u32, String)>,
    checkpoints: OnceLock<Vec<TextPosition>>,
    /// The headers of the files that were read as tables are kept, so that a row can be read again from its span.
    headers: Mutex<Vec<TableHeader>>,
}

pub(crate) fn declared_encoding(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    xmldecl::parse(bytes).unwrap_or(encoding_rs::UTF_8)
}

impl Source {
    /// Adds a file. Honours a byte order mark, then a declared encoding, and otherwise reads UTF-8.
    pub fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>, findings: &Findings) -> Span {
        let bytes = bytes.into();
        if !self.files.is_empty() {
            self.text.push('\n');
        }
        let start = self.text.len() as u32;
        let (text, encoding, is_damaged) = declared_encoding(&bytes).decode(&bytes);
        if is_damaged {
            let start = start + text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0) as u32;
            let message =
                format!("some bytes are not {}; save the file as UTF-8, or declare its encoding", encoding.name());
            findings.warning(Span { start, end: start }, rules::ENCODING, message);
        }
        self.verbatim_from = None;
        let text = match text {
            Cow::Owned(text) => text,
            // The bytes become the text without a copy, and without any byte order mark.
            Cow::Borrowed(text) => {
                let mark = bytes.len() - text.len();
                self.verbatim_from = self.files.is_empty().then_some(mark);
                let mut text = String::from_utf8(bytes).unwrap_or_default();
                text.drain(..mark);
                text
            }
        };
        if self.text.capacity() == 0 {
            self.text = text;
        } else {
            self.text.push_str(&text);
        }
        self.files.push((start, name.to_owned()));
        self.checkpoints.take();
        Span { start, end: self.text.len() as u32 }
    }

    /// Makes room for several files, so that the text is not copied as it grows.
    pub fn reserve(&mut self, bytes: usize) {
        self.text.reserve_exact(bytes);
    }

    /// Frees the text, if the file that it came from holds the same bytes. No file may be added after this.
    pub fn leave_in(&mut self, file: Arc<dyn StoredFile>) {
        let Some(offset) = self.verbatim_from else { return };
        // Lines are counted now, so that the first line number does not read all of the file.
        self.checkpoints();
        (self.stored, self.text) = (Some(StoredText::new(file, offset)), String::new());
    }

    /// Fails if text has been wanted since the last call, and its file could no longer be read.
    pub fn ensure_was_readable(&self) -> io::Result<()> {
        self.stored.as_ref().and_then(StoredText::take_failure).map_or(Ok(()), Err)
    }

    pub(crate) fn table_headers(&self) -> MutexGuard<'_, Vec<TableHeader>> {
        self.headers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn file_at(&self, span: Span) -> Option<&(u32, String)> {
        self.files.iter().rfind(|(start, _)| *start <= span.start)
    }

    /// Returns the span of the file that holds an offset.
    pub(crate) fn file_span(&self, offset: u32) -> Span {
        let next = self.files.partition_point(|(start, _)| *start <= offset);
        let end = self.files.get(next).map_or(self.byte_count() as u32, |(start, _)| start - 1);
        Span { start: next.checked_sub(1).map_or(0, |own| self.files[own].0), end }
    }

    /// Returns `None` if there is only one file.
    pub fn file_name(&self, span: Span) -> Option<&str> {
        self.file_at(span).filter(|_| self.files.len() > 1).map(|(_, name)| name.as_str())
    }

    pub fn byte_count(&self) -> usize {
        self.stored.as_ref().map_or(self.text.len(), StoredText::len)
    }

    /// This and [`Self::slice`] bring all of a text that was left in its file back into memory.
    pub fn text(&self) -> &str {
        self.stored.as_ref().map_or(&self.text, StoredText::whole)
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text().get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    /// Gives the same as [`Self::slice`], and reads no more of a file than it needs.
    pub fn read(&self, span: Span) -> Cow<'_, str> {
        if self.stored.is_none() {
            return self.slice(span).into();
        }
        String::from_utf8(self.bytes(span.start as usize..span.end as usize).into()).unwrap_or_default().into()
    }

    /// Leaves out the part of the range that lies beyond the text.
    pub(crate) fn bytes(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        let end = range.end.min(self.byte_count());
        match &self.stored {
            Some(stored) if range.start < end => stored.bytes(range.start..end).into(),
            _ => self.text.as_bytes().get(range.start..end).unwrap_or_default().into(),
        }
    }

    pub(crate) fn is_char_boundary(&self, offset: usize) -> bool {
        self.bytes(offset..offset + 1).first().is_none_or(starts_character)
    }

    /// Returns the line and column of a span within its file.
    pub fn place(&self, span: Span) -> TextPosition {
        let first_line = self.file_at(span).map_or(1, |(start, _)| self.place_in_text(*start).line);
        let place = self.place_in_text(span.start);
        TextPosition { line: place.line + 1 - first_line, ..place }
    }

    fn checkpoints(&self) -> &[TextPosition] {
        self.checkpoints.get_or_init(|| {
            let mut places = vec![TextPosition { line: 1, column: 1 }];
            for start in (0..self.byte_count()).step_by(CHECKPOINT_BYTES) {
                places.push(self.advance(places[places.len() - 1], start..start + CHECKPOINT_BYTES));
            }
            places
        })
    }

    fn place_in_text(&self, offset: u32) -> TextPosition {
        let offset = (offset as usize).min(self.byte_count());
        let checkpoint = offset / CHECKPOINT_BYTES;
        self.advance(self.checkpoints()[checkpoint], checkpoint * CHECKPOINT_BYTES..offset)
    }

    fn advance(&self, mut place: TextPosition, range: Range<usize>) -> TextPosition {
        if range.is_empty() {
            return place;
        }
        // One more byte tells whether a line feed follows a carriage return.
        let bytes = self.bytes(range.start..range.end + 1);
        let (passed, mut line_start) = (&bytes[..range.len().min(bytes.len())], 0);
        for end in memchr::memchr2_iter(b'\n', b'\r', passed) {
            if !bytes[end..].starts_with(b"\r\n") {
                (place, line_start) = (TextPosition { line: place.line + 1, column: 1 }, end + 1);
            }
        }
        place.column += passed[line_start..].iter().filter(|byte| starts_character(byte)).count() as u32;
        place
    }
}

/// Every byte of UTF-8 does, but for those of the form 10xxxxxx.
fn starts_character(byte: &u8) -> bool {
    byte & 0xc0 != 0x80
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_count_characters_and_every_kind_of_line_end() {
        let text = format!("a\r\nb\rc\n{}x", "é".repeat(2000));
        let mut source = Source::default();
        source.add("first", b"1\n2", &Findings::default());
        let file = source.add("second", text.as_bytes(), &Findings::default());
        let start = file.start + text.find('x').unwrap() as u32;
        assert_eq!(source.place(Span { start, end: start }), TextPosition { line: 4, column: 2001 });
    }
}
