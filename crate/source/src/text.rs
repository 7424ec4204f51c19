use std::{
    borrow::Cow,
    sync::{Mutex, MutexGuard, OnceLock, PoisonError},
};

use crate::{Findings, Place, Span, rules, table_header::TableHeader};

/// Columns are counted from the nearest of these checkpoints, so that a file of one line costs no more than others.
const CHECKPOINT_BYTES: usize = 1024;

/// The decoded text of a map's files, one after another.
#[derive(Debug, Default)]
pub struct Source {
    text: String,
    /// Each file has its start and its name.
    files: Vec<(u32, String)>,
    checkpoints: OnceLock<Vec<Place>>,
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
        self.files.push((start, name.to_owned()));
        self.checkpoints.take();
        Span { start, end: self.text.len() as u32 }
    }

    /// Makes room for several files, so that the text is not copied as it grows.
    pub fn reserve(&mut self, bytes: usize) {
        self.text.reserve_exact(bytes);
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
        let end = self.files.get(next).map_or(self.text.len() as u32, |(start, _)| start - 1);
        Span { start: next.checked_sub(1).map_or(0, |own| self.files[own].0), end }
    }

    /// Returns `None` if there is only one file.
    pub fn file_name(&self, span: Span) -> Option<&str> {
        self.file_at(span).filter(|_| self.files.len() > 1).map(|(_, name)| name.as_str())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    /// Returns the line and column of a span within its file.
    pub fn place(&self, span: Span) -> Place {
        let first_line = self.file_at(span).map_or(1, |(start, _)| self.place_in_text(*start).line);
        let place = self.place_in_text(span.start);
        Place { line: place.line + 1 - first_line, ..place }
    }

    fn place_in_text(&self, offset: u32) -> Place {
        let checkpoints = self.checkpoints.get_or_init(|| {
            let mut places = vec![Place { line: 1, column: 1 }];
            for start in (0..self.text.len()).step_by(CHECKPOINT_BYTES) {
                places.push(self.advance(places[places.len() - 1], start, start + CHECKPOINT_BYTES));
            }
            places
        });
        let offset = (offset as usize).min(self.text.len());
        let checkpoint = offset / CHECKPOINT_BYTES;
        self.advance(checkpoints[checkpoint], checkpoint * CHECKPOINT_BYTES, offset)
    }

    fn advance(&self, mut place: Place, from: usize, to: usize) -> Place {
        let (bytes, to) = (self.text.as_bytes(), to.min(self.text.len()));
        let mut line_start = from;
        for end in memchr::memchr2_iter(b'\n', b'\r', &bytes[from..to]).map(|index| from + index) {
            if !bytes[end..].starts_with(b"\r\n") {
                (place, line_start) = (Place { line: place.line + 1, column: 1 }, end + 1);
            }
        }
        place.column += (line_start..to).filter(|index| self.text.is_char_boundary(*index)).count() as u32;
        place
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
        assert_eq!(source.place(Span { start, end: start }), Place { line: 4, column: 2001 });
    }
}
