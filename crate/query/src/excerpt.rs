use roadlens_source::Span;
use serde::Serialize;

use crate::Queries;

/// A piece of the map's text. Offsets into `text` are in UTF-16 units.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Excerpt {
    /// The file is named only where the map has several.
    pub file: Option<String>,
    pub text: String,
    /// Each row of the text has its line in the file. A very long line has several rows.
    pub lines: Vec<u32>,
    pub focus: u32,
    pub mark: [u32; 2],
    /// Asking for these focuses gives the text before this piece and after it.
    pub earlier: Option<u32>,
    pub later: Option<u32>,
}

impl Queries {
    /// Gives the text around `focus`, with a part marked. Both are given in bytes of the source.
    pub fn excerpt(&self, focus: u32, [start, end]: [u32; 2]) -> Excerpt {
        let file = self.source.file_name(Span { start: focus, end: focus }).map(str::to_owned);
        let roadlens_source::Excerpt { text, lines, offsets: [focus, mark @ ..], neighbours: [earlier, later] } =
            self.source.excerpt(focus, Span { start, end });
        Excerpt { file, text, lines, focus, mark, earlier, later }
    }
}
