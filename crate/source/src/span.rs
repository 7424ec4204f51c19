use serde::{Deserialize, Serialize};

/// A range of byte offsets into the decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn byte_count(self) -> usize {
        (self.end - self.start) as usize
    }

    /// Gives the span after the text before it has grown by some bytes.
    pub fn shifted(self, bytes: i64) -> Self {
        Self { start: (i64::from(self.start) + bytes) as u32, end: (i64::from(self.end) + bytes) as u32 }
    }

    pub fn holds(self, inner: Self) -> bool {
        self.start <= inner.start && (inner.start < self.end || self == inner)
    }
}

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextPosition {
    pub line: u32,
    pub column: u32,
}

/// Two versions of a text have at least so many bytes in common at their starts, and at their ends.
#[derive(Clone, Copy, Debug, Default)]
pub struct SharedEnds(pub usize, pub usize);
