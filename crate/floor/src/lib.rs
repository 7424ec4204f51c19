//! The least work that reading a map can take, for the benchmark. Internal: not a public interface.

use wasm_bindgen::prelude::*;

/// Parses the XML and every attribute as a number, and counts the numbers.
#[wasm_bindgen]
pub fn parse(bytes: &[u8]) -> Result<usize, JsError> {
    let document = roxmltree::Document::parse(str::from_utf8(bytes)?)?;
    let values = document.descendants().flat_map(|node| node.attributes());
    Ok(values.filter(|attribute| std::hint::black_box(attribute.value().parse::<f64>()).is_ok()).count())
}
