//! Turns byte offsets into lines and columns.

use memchr::{memchr_iter, memrchr2};
use serde::{Deserialize, Serialize};

use crate::TextPosition;

const START: TextPosition = TextPosition { line: 1, column: 1 };
/// Counting starts from the nearest checkpoint, so that a file of one line costs no more than others.
const CHECKPOINT_BYTES: usize = 4096;

/// The positions of some offsets of a text, in order. The first is its start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lines(Vec<(u32, TextPosition)>);

impl Default for Lines {
    fn default() -> Self {
        Self(vec![(0, START)])
    }
}

/// Every byte of UTF-8 does, but for those of the form 10xxxxxx.
pub(crate) fn starts_character(byte: &u8) -> bool {
    byte & 0xc0 != 0x80
}

/// Moves a position over the first `count` bytes. The byte after them tells whether a line feed follows a return.
pub(crate) fn advance(from: TextPosition, bytes: &[u8], count: usize) -> TextPosition {
    let passed = &bytes[..count.min(bytes.len())];
    let is_half = |at: usize| bytes[at..].starts_with(b"\r\n");
    let ends = memchr_iter(b'\n', passed).count() + memchr_iter(b'\r', passed).filter(|at| !is_half(*at)).count();
    let searched = passed.len() - usize::from(!passed.is_empty() && is_half(passed.len() - 1));
    let (start, column) = memrchr2(b'\n', b'\r', &passed[..searched]).map_or((0, from.column), |end| (end + 1, 1));
    let characters = passed[start..].iter().filter(|byte| starts_character(byte)).count();
    TextPosition { line: from.line + ends as u32, column: column + characters as u32 }
}

impl Lines {
    pub fn of(text: &[u8]) -> Self {
        let mut lines = Self::default();
        for start in (0..text.len()).step_by(CHECKPOINT_BYTES) {
            let end = (start + CHECKPOINT_BYTES).min(text.len());
            lines.0.push((end as u32, advance(lines.end().1, &text[start..], end - start)));
        }
        lines
    }

    fn end(&self) -> (u32, TextPosition) {
        self.0[self.0.len() - 1]
    }

    /// `next` is of the text that follows, which must not start in the middle of a line's end.
    pub fn append(&mut self, next: &Self) {
        let (length, end) = self.end();
        self.0.extend(next.0[1..].iter().map(|&(offset, TextPosition { line, column })| {
            let column = if line == 1 { end.column + column - 1 } else { column };
            (length + offset, TextPosition { line: end.line + line - 1, column })
        }));
    }

    /// Keeps one checkpoint in about so many bytes.
    pub(crate) fn thinned(&self, bytes: usize) -> Self {
        Self(self.0.iter().copied().step_by((bytes / CHECKPOINT_BYTES).max(1)).collect())
    }

    /// Returns the last checkpoint that is not after an offset.
    pub(crate) fn before(&self, offset: u32) -> (u32, TextPosition) {
        self.0[self.0.partition_point(|(own, _)| *own <= offset) - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_end_may_straddle_a_checkpoint_and_a_line_two_texts() {
        let first = format!("{}\r\nab", "é".repeat(CHECKPOINT_BYTES / 2 - 1) + "x");
        let mut lines = Lines::of(first.as_bytes());
        assert_eq!(lines.end().1, TextPosition { line: 2, column: 3 });
        lines.append(&Lines::of(b"c"));
        assert_eq!(lines.end().1, TextPosition { line: 2, column: 4 });
        lines.append(&Lines::of(b"d\re\n\nf"));
        assert_eq!(lines.end(), (first.len() as u32 + 7, TextPosition { line: 5, column: 2 }));
    }
}
