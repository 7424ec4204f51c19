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
        let mut bytes = Vec::with_capacity(range.len());
        for start in range.clone().step_by(PIECE_BYTES) {
            let (end, done) = ((start + PIECE_BYTES).min(range.end), bytes.len());
            let piece = self.read_piece(start, end).map_err(|error| io::Error::other(String::from(error.message())))?;
            bytes.resize(done + end - start, 0);
            piece.copy_to(&mut bytes[done..]);
        }
        Ok(bytes)
    }
}
