//! A file that the worker's script lends.

use std::{io, ops::Range};

use js_sys::Uint8Array;
use roadlens_source::StoredFile;
use wasm_bindgen::prelude::*;

use crate::PIECE_BYTES;

#[wasm_bindgen]
extern "C" {
    pub type JsFile;

    #[wasm_bindgen(method, getter)]
    pub fn name(this: &JsFile) -> String;

    #[wasm_bindgen(method, getter, js_name = size)]
    fn byte_count(this: &JsFile) -> f64;

    /// Gives all of the range, or says why not.
    #[wasm_bindgen(method, catch, js_name = read)]
    fn read_piece(this: &JsFile, start: usize, end: usize) -> Result<Uint8Array, js_sys::Error>;
}

impl StoredFile for JsFile {
    fn size(&self) -> u64 {
        self.byte_count() as u64
    }

    fn read(&self, range: Range<usize>) -> io::Result<Vec<u8>> {
        // `resize` would be a loop over single bytes in a build for size.
        let mut bytes = vec![0; range.len()];
        for (part, start) in bytes.chunks_mut(PIECE_BYTES).zip(range.step_by(PIECE_BYTES)) {
            let piece = self.read_piece(start, start + part.len());
            piece.map_err(|error| io::Error::other(String::from(error.message())))?.copy_to(part);
        }
        Ok(bytes)
    }
}
