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

    #[wasm_bindgen(method, catch, js_name = read)]
    fn read_piece(this: &JsFile, start: usize, end: usize) -> Result<Uint8Array, JsValue>;
}

impl StoredFile for JsFile {
    fn size(&self) -> u64 {
        self.byte_count() as u64
    }

    fn read(&self, range: Range<usize>) -> io::Result<Vec<u8>> {
        let unreadable = || io::Error::other(format!("{} has been changed or moved", self.name()));
        let mut bytes = vec![0; range.len()];
        for (start, piece) in range.step_by(PIECE_BYTES).zip(bytes.chunks_mut(PIECE_BYTES)) {
            let read = self.read_piece(start, start + piece.len()).ok();
            read.filter(|read| read.length() as usize == piece.len()).ok_or_else(unreadable)?.copy_to(piece);
        }
        Ok(bytes)
    }
}
