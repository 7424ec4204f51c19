use std::{borrow::Cow, cell::OnceCell};

use crate::{Findings, ReadError};

/// The text and its XML tree must fit a 32-bit WebAssembly memory together.
pub const MAX_INPUT_BYTES: usize = 256 << 20;
/// Columns are counted from the nearest of these checkpoints, so that a file of one line costs no more than others.
const CHECKPOINT_BYTES: usize = 1024;

/// Byte offsets into the decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// Counted from 1, columns in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: u32,
    pub column: u32,
}

/// A map's decoded text.
#[derive(Debug)]
pub struct Source {
    text: String,
    checkpoints: OnceCell<Vec<Place>>,
}

impl Source {
    /// Honours a byte order mark, then a declared encoding, and otherwise reads UTF-8.
    pub fn decode(bytes: &[u8], findings: &Findings) -> Result<Self, ReadError> {
        if bytes.len() > MAX_INPUT_BYTES {
            return Err(ReadError::new(format!("the file is over the limit of {} MiB", MAX_INPUT_BYTES >> 20)));
        }
        let (text, encoding, is_damaged) = xmldecl::parse(bytes).unwrap_or(encoding_rs::UTF_8).decode(bytes);
        if is_damaged {
            let start = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0) as u32;
            let message = format!("some bytes are not {}; declare the file's encoding", encoding.name());
            findings.warning(Span { start, end: start }, "text.encoding", message);
        }
        Ok(Self { text: Cow::into_owned(text), checkpoints: OnceCell::new() })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn place(&self, span: Span) -> Place {
        let checkpoints = self.checkpoints.get_or_init(|| {
            let mut places = vec![Place { line: 1, column: 1 }];
            for start in (0..self.text.len()).step_by(CHECKPOINT_BYTES) {
                places.push(self.advance(places[places.len() - 1], start, start + CHECKPOINT_BYTES));
            }
            places
        });
        let offset = (span.start as usize).min(self.text.len());
        let checkpoint = offset / CHECKPOINT_BYTES;
        self.advance(checkpoints[checkpoint], checkpoint * CHECKPOINT_BYTES, offset)
    }

    /// The span of the character at a place as the XML parser counts it, with line feeds alone ending lines.
    pub(crate) fn span_at(&self, line: u32, column: u32) -> Span {
        let line_start: usize = self.text.split_inclusive('\n').take(line as usize - 1).map(str::len).sum();
        let before: usize = self.text[line_start..].chars().take(column as usize - 1).map(char::len_utf8).sum();
        let start = (line_start + before) as u32;
        Span { start, end: start }
    }

    fn advance(&self, mut place: Place, from: usize, to: usize) -> Place {
        let bytes = self.text.as_bytes();
        for index in from..to.min(bytes.len()) {
            if bytes[index] == b'\n' || (bytes[index] == b'\r' && bytes.get(index + 1) != Some(&b'\n')) {
                place = Place { line: place.line + 1, column: 1 };
            } else if self.text.is_char_boundary(index) {
                place.column += 1;
            }
        }
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_count_characters_and_every_kind_of_line_end() {
        let text = format!("a\r\nb\rc\n{}x", "é".repeat(2000));
        let source = Source::decode(text.as_bytes(), &Findings::default()).unwrap();
        let start = text.find('x').unwrap() as u32;
        assert_eq!(source.place(Span { start, end: start }), Place { line: 4, column: 2001 });
    }
}
