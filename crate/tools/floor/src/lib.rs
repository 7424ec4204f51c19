//! The least work that reading a map can take, for the benchmark. Internal: not a public interface.

use std::hint::black_box;

use roxmltree::Document;
use wasm_bindgen::prelude::*;

/// A tree of the whole file is slower than many small ones, and takes several times the file's memory.
const PIECE_BYTES: usize = 1 << 14;
/// These elements lie directly in the root, so the text can be cut after them.
const TOP_LEVEL_ENDS: [&str; 5] = ["</road>", "</junction>", "</node>", "</way>", "</relation>"];

fn piece_length(text: &str) -> usize {
    let start = text.ceil_char_boundary(PIECE_BYTES);
    let mut tags = text[start..].match_indices('<').map(|(offset, _)| start + offset);
    let end_of =
        |tag: usize| TOP_LEVEL_ENDS.iter().find(|end| text[tag..].starts_with(*end)).map(|end| tag + end.len());
    tags.find_map(end_of).unwrap_or(text.len())
}

fn count_numbers(document: &Document) -> usize {
    let attributes = document.descendants().flat_map(|node| node.attributes());
    attributes.filter(|attribute| black_box(attribute.value().parse::<f64>()).is_ok()).count()
}

/// Parses the XML and every attribute as a number, and counts the numbers.
#[wasm_bindgen]
pub fn parse(bytes: &[u8]) -> Result<usize, JsError> {
    let text = str::from_utf8(bytes)?;
    let (mut rest, root) = text.trim_end().rsplit_once("</").ok_or_else(|| JsError::new("the root is not closed"))?;
    // The first piece has the root's own start tag.
    let mut piece = String::new();
    let mut count = 0;
    while !rest.is_empty() {
        let elements;
        (elements, rest) = rest.split_at(piece_length(rest));
        piece.extend([elements, "</", root]);
        count += count_numbers(&Document::parse(&piece)?);
        piece.clear();
        piece.extend(["<", root]);
    }
    Ok(count)
}
