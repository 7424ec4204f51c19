use std::{
    borrow::Cow,
    io,
    ops::Range,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};

use crate::{
    Findings, Lines, Span, TextPosition,
    encoding::declared_encoding,
    lines::{advance, starts_character},
    rules,
    stored::{StoredFile, StoredText},
    table_header::TableHeader,
};

/// Spans have 32 bits, and decoding can make a text three times as long as its file.
const MAX_TEXT_BYTES: usize = u32::MAX as usize - 1;

/// The decoded text of a map's files, one after another.
#[derive(Debug, Default)]
pub struct Source {
    /// This is empty if the text is `stored`.
    text: String,
    stored: Option<StoredText>,
    /// Each file has its start and its name.
    files: Vec<(u32, String)>,
    lines: OnceLock<Lines>,
    /// The headers of the files that were read as tables are kept, so that a row can be read again from its span.
    headers: Mutex<Vec<TableHeader>>,
}

/// How a text is divided into files, lines and tables.
#[derive(Serialize, Deserialize)]
pub struct SourceLayout {
    files: Vec<(u32, String)>,
    lines: Lines,
    headers: Vec<TableHeader>,
}

/// Reads bytes as [`Source::add`] does, for a file in which no finding needs a place.
pub fn decoded(bytes: &[u8]) -> String {
    declared_encoding(bytes).decode(bytes).0.into_owned()
}

impl Source {
    /// Leaves a text in its file, if the file's `start` says that it is UTF-8. No file may be added to it.
    pub fn left_in(name: &str, start: &[u8], file: Arc<dyn StoredFile>) -> Option<Self> {
        let (encoding, mark) = Encoding::for_bom(start).unwrap_or((declared_encoding(start), 0));
        let stored = Some(StoredText::new(file, mark));
        (encoding == UTF_8).then(|| Self { stored, files: vec![(0, name.into())], ..Self::default() })
    }

    /// Takes the lines that a reader has counted, so that the first line number does not read all of a file.
    pub fn with_lines(self, lines: Lines) -> Self {
        Self { lines: lines.into(), ..self }
    }

    /// Gives all but the text. Finding a line then reads up to `reach` bytes.
    pub fn layout(&self, reach: usize) -> SourceLayout {
        let headers = self.table_headers().clone();
        SourceLayout { files: self.files.clone(), lines: self.lines().thinned(reach), headers }
    }

    pub fn with_layout(SourceLayout { files, lines, headers }: SourceLayout, text: Arc<dyn StoredFile>) -> Self {
        let stored = Some(StoredText::new(text, 0));
        Self { text: String::new(), stored, files, lines: lines.into(), headers: headers.into() }
    }

    pub fn is_stored(&self) -> bool {
        self.stored.is_some()
    }

    /// Returns where in its file the text starts, if it has been left there.
    pub(crate) fn stored_offset(&self) -> Option<usize> {
        self.stored.as_ref().map(|stored| stored.offset)
    }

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
        let text = match text {
            Cow::Owned(text) => text,
            // The bytes become the text without a copy, and without any byte order mark.
            Cow::Borrowed(text) => {
                let mark = bytes.len() - text.len();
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
        if self.text.len() > MAX_TEXT_BYTES {
            self.text.truncate(self.text.floor_char_boundary(MAX_TEXT_BYTES - 1));
            findings.error(Span::default(), rules::LIMIT, "its text is over 4 GiB as UTF-8, and is cut there".into());
        }
        self.files.push((start, name.to_owned()));
        self.lines.take();
        Span { start, end: self.text.len() as u32 }
    }

    /// Makes room for several files, so that the text is not copied as it grows.
    pub fn reserve(&mut self, bytes: usize) {
        self.text.reserve_exact(bytes);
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

    /// Gives at most so many bytes of a span. An empty span stands for the rest of its line.
    pub fn start_of(&self, span: Span, max_bytes: usize) -> String {
        let length = if span.start == span.end { max_bytes } else { span.byte_count().min(max_bytes) };
        let bytes = self.bytes(span.start as usize..span.start as usize + length);
        let text = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        if span.start == span.end { text.lines().next().unwrap_or_default() } else { text }.into()
    }

    /// Leaves out the part of the range that lies beyond the text.
    pub fn bytes(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        let end = range.end.min(self.byte_count());
        match &self.stored {
            Some(stored) if range.start < end => stored.bytes(range.start..end),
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

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::of(self.text().as_bytes()))
    }

    fn place_in_text(&self, offset: u32) -> TextPosition {
        let (start, place) = self.lines().before(offset);
        let count = (offset - start) as usize;
        if count == 0 { place } else { advance(place, &self.bytes(start as usize..offset as usize + 1), count) }
    }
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
