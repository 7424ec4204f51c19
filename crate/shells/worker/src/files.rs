//! The files of a map, on their way into the module's memory.

use std::hint::black_box;

use js_sys::{Function, Uint8Array};
use roadlens_engine::{Entry, InputFile, SNIFFED_BYTES, elevation_files, room_after, select};
use twox_hash::XxHash3_128;
use wasm_bindgen::prelude::*;

/// The indices of a map's files among those of a folder. A file without a size is never passed over for being large.
/// `start` is called with an index and a length, and gives that many of the file's first bytes as an `ArrayBuffer`.
#[wasm_bindgen(js_name = selectFiles)]
pub fn select_files(paths: Vec<String>, sizes: &[f64], start: &Function) -> Result<Vec<u32>, JsError> {
    let entry = |(index, path)| Entry { path, size: sizes.get(index).map_or(0, |size: &f64| *size as u64) };
    let entries: Vec<_> = paths.into_iter().enumerate().map(entry).collect();
    let mut start = |index: usize| {
        let buffer = start.call2(&JsValue::NULL, &index.into(), &SNIFFED_BYTES.into());
        buffer.map(|buffer| Uint8Array::new(&buffer).to_vec()).unwrap_or_default()
    };
    Ok(select(&entries, &mut start)?.into_iter().map(|index| index as u32).collect())
}

/// Files on their way back to the page.
#[wasm_bindgen(getter_with_clone)]
pub struct Unpacked {
    pub names: Vec<String>,
    pub contents: Vec<Uint8Array>,
}

impl From<Vec<InputFile>> for Unpacked {
    fn from(files: Vec<InputFile>) -> Self {
        let (names, contents) = files.into_iter().map(|file| (file.name, Uint8Array::from(&file.bytes[..]))).unzip();
        Self { names, contents }
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(pub(crate) Vec<InputFile>);

#[wasm_bindgen]
impl Files {
    /// Refuses a total size that is over the limit.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: f64) -> Result<Self, JsError> {
        room_after(bytes as usize)?;
        // Reading needs at least this much, and memory grows far quicker in one step than in thousands.
        drop(black_box(Vec::<u8>::with_capacity(2 * bytes as usize)));
        Ok(Self::default())
    }

    /// Starts a file, with room for all of it.
    pub fn add(&mut self, name: String, size: usize) {
        self.0.push(InputFile { name, bytes: Vec::with_capacity(size) });
    }

    /// To the latest file.
    pub fn append(&mut self, piece: &Uint8Array) {
        if let Some(InputFile { bytes, .. }) = self.0.last_mut() {
            let start = bytes.len();
            bytes.resize(start + piece.length() as usize, 0);
            piece.copy_to(&mut bytes[start..]);
        }
    }

    /// False where they need the full engine, and this is the core.
    #[wasm_bindgen(js_name = areReadable)]
    pub fn are_readable(&self) -> bool {
        cfg!(feature = "full") || !self.0.iter().any(InputFile::needs_full_engine)
    }

    /// The elevation model among them, with its sidecar.
    #[wasm_bindgen(js_name = elevationFiles)]
    pub fn elevation_files(self) -> Result<Unpacked, JsError> {
        Ok(elevation_files(self.0)?.into())
    }

    /// Of their names and contents.
    pub fn fingerprint(&self) -> String {
        let parts = self.0.iter().flat_map(|file| [file.name.as_bytes(), &file.bytes]);
        let hashes: Vec<_> = parts.flat_map(|part| XxHash3_128::oneshot(part).to_le_bytes()).collect();
        format!("{:032x}", XxHash3_128::oneshot(&hashes))
    }
}
