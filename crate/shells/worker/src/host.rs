//! What the worker's script lends to one request: files, a blob to write, a progress bar and a clock.

use std::{
    cell::Cell,
    io::{self, Write},
    sync::Arc,
};

use js_sys::{Date, Uint8Array};
use roadlens_baked::BakedFolder;
use roadlens_engine::protocol::Host;
use roadlens_input::Entry;
use roadlens_source::StoredFile;
use wasm_bindgen::prelude::*;

use crate::{PIECE_BYTES, file::JsFile, folder::JsFolder};

/// The clock is read once in each such fraction of the work.
const PROGRESS_STEP: f64 = 0.02;
/// Each report has the page drawn again, which takes time from the load where cores are few.
const PROGRESS_MS: f64 = 200.0;

#[wasm_bindgen]
extern "C" {
    pub type JsHost;

    #[wasm_bindgen(method, getter)]
    fn files(this: &JsHost) -> Vec<JsFile>;

    #[wasm_bindgen(method)]
    fn write(this: &JsHost, piece: Uint8Array);

    #[wasm_bindgen(method)]
    fn progress(this: &JsHost, fraction: f64);
}

pub struct RequestHost {
    script: JsHost,
    files: Vec<Arc<JsFile>>,
    unwritten: Vec<u8>,
    /// This is the fraction at which the clock was last read, and the time of the last report.
    reported: Cell<(f64, f64)>,
}

impl RequestHost {
    pub fn new(script: JsHost) -> Self {
        let files = script.files().into_iter().map(Arc::new).collect();
        Self { script, files, unwritten: Vec::new(), reported: (0.0, f64::NEG_INFINITY).into() }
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
        self.files.iter().map(|file| Entry { path: file.name(), size: file.size() }).collect()
    }

    fn file(&self, index: usize) -> io::Result<Arc<dyn StoredFile>> {
        Ok(self.files.get(index).ok_or(io::ErrorKind::NotFound)?.clone())
    }

    fn baked_folder(&self) -> Arc<dyn BakedFolder> {
        Arc::new(JsFolder)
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
