//! Serves one table of requests as a WebAssembly module. Internal: not a public interface.
//!
//! Each program in `bin` serves one table, and the linker leaves out all that the table does not reach.
#![cfg(target_arch = "wasm32")]

mod codec;
mod file;
mod folder;
mod host;
mod tables;

use std::{cell::RefCell, io::Write};

use js_sys::Array;
use roadlens_engine::protocol::{RequestError, Session};
use wasm_bindgen::prelude::*;

pub use self::tables::provide_encoding_tables;
use self::{
    codec::JsCodec,
    host::{JsHost, RequestHost},
};

/// Files are read and blobs are written in pieces, so that the only whole copy is on one side.
const PIECE_BYTES: usize = 4 << 20;

type Answer = Box<dyn FnMut(&str, &mut JsCodec, &mut RequestHost) -> Result<JsValue, RequestError>>;

thread_local! {
    static ANSWER: RefCell<Option<Answer>> = RefCell::default();
}

pub fn serve<S: Session + Default + 'static>() {
    let mut session = S::default();
    ANSWER.set(Some(Box::new(move |name, codec, host| session.answer(name, codec, host))));
    tables::provide_epsg_table();
}

#[wasm_bindgen]
pub fn request(name: &str, values: Array, host: JsHost) -> Result<JsValue, JsValue> {
    let mut host = RequestHost::new(host);
    let reply = ANSWER.with_borrow_mut(|answer| {
        let answer = answer.as_mut().ok_or_else(|| RequestError::Unknown(name.into()))?;
        let reply = answer(name, &mut JsCodec::new(values), &mut host)?;
        host.flush()?;
        Ok::<_, RequestError>(reply)
    });
    // Without its table a known code would pass for an unknown one, or a text for damaged, so the request fails as a whole.
    if let Some(failure) = tables::take_failure() {
        return Err(failure);
    }
    reply.map_err(|error| JsError::new(&error.to_string()).into())
}
