//! What the worker's script lends to one request: files, a blob to write, a progress bar and a clock.

use std::{
    cell::Cell,
    io::{self, Write},
};

use js_sys::{Date, Uint8Array};
use roadlens_engine::protocol::Host;
use roadlens_input::Entry;
use wasm_bindgen::prelude::*;

/// Files are read and blobs are written in pieces, so that the only whole copy is on one side.
const PIECE_BYTES: usize = 4 << 20;
/// The clock is read once in each such fraction of the work.
const PROGRESS_STEP: f64 = 0.02;
/// Each report has the page drawn again, which takes time from the load where cores are few.
const PROGRESS_MS: f64 = 200.0;

#[wasm_bindgen]
extern "C" {
    pub type JsHost;

    #[wasm_bindgen(method, getter)]
    fn names(this: &JsHost) -> Vec<String>;

    #[wasm_bindgen(method, getter)]
    fn sizes(this: &JsHost) -> Vec<f64>;

    #[wasm_bindgen(method, catch)]
    fn read(this: &JsHost, file: usize, start: usize, end: usize) -> Result<Uint8Array, JsValue>;

    #[wasm_bindgen(method)]
    fn write(this: &JsHost, piece: Uint8Array);

    #[wasm_bindgen(method)]
    fn progress(this: &JsHost, fraction: f64);
}

pub struct RequestHost {
    script: JsHost,
    sizes: Vec<f64>,
    unwritten: Vec<u8>,
    /// This is the fraction at which the clock was last read, and the time of the last report.
    reported: Cell<(f64, f64)>,
    /// The page gets the browser's own error for a file that cannot be read.
    failure: Cell<Option<JsValue>>,
}

impl RequestHost {
    pub fn new(script: JsHost) -> Self {
        Self {
            sizes: script.sizes(),
            script,
            unwritten: Vec::new(),
            reported: (0.0, f64::NEG_INFINITY).into(),
            failure: None.into(),
        }
    }

    pub fn take_failure(&self) -> Option<JsValue> {
        self.failure.take()
    }
}

impl Write for RequestHost {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = bytes.len().min(PIECE_BYTES);
        if self.unwritten.len() + count > PIECE_BYTES {
            self.flush()?;
        }
        self.unwritten.extend_from_slice(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.unwritten.is_empty() {
            self.script.write(self.unwritten[..].into());
            self.unwritten.clear();
        }
        Ok(())
    }
}

impl Host for RequestHost {
    fn files(&self) -> Vec<Entry> {
        let files = self.script.names().into_iter().zip(self.sizes.iter().copied());
        files.map(|(path, size)| Entry { path, size: size as u64 }).collect()
    }

    fn read(&self, file: usize, max_bytes: usize) -> io::Result<Vec<u8>> {
        let size = *self.sizes.get(file).ok_or(io::ErrorKind::NotFound)?;
        let mut bytes = vec![0; max_bytes.min(size as usize)];
        for (start, piece) in (0..).step_by(PIECE_BYTES).zip(bytes.chunks_mut(PIECE_BYTES)) {
            let read =
                self.script.read(file, start, start + piece.len()).map_err(|error| self.failure.set(Some(error)));
            read.ok()
                .filter(|read| read.length() as usize == piece.len())
                .ok_or(io::ErrorKind::UnexpectedEof)?
                .copy_to(piece);
        }
        Ok(bytes)
    }

    fn progress(&self, fraction: f64) {
        let (looked_at, reported_at) = self.reported.get();
        if fraction < looked_at + PROGRESS_STEP {
            return;
        }
        let is_due = Date::now() >= reported_at + PROGRESS_MS;
        self.reported.set((fraction, if is_due { Date::now() } else { reported_at }));
        if is_due {
            self.script.progress(fraction);
        }
    }

    fn milliseconds(&self) -> f64 {
        Date::now()
    }
}
