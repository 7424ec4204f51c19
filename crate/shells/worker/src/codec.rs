//! Converts between JavaScript's values and those of a request.

use js_sys::Array;
use roadlens_engine::protocol::{Codec, RequestError};
use serde::{Serialize, de::DeserializeOwned};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;

pub struct JsCodec {
    arguments: Array,
    taken: u32,
}

impl JsCodec {
    pub fn new(arguments: Array) -> Self {
        Self { arguments, taken: 0 }
    }
}

fn refusal(error: serde_wasm_bindgen::Error) -> RequestError {
    RequestError::Codec(error.to_string())
}

impl Codec for JsCodec {
    type Reply = JsValue;

    fn next_argument<T: DeserializeOwned>(&mut self) -> Result<T, RequestError> {
        self.taken += 1;
        serde_wasm_bindgen::from_value(self.arguments.get(self.taken - 1)).map_err(refusal)
    }

    fn reply<T: Serialize>(&self, value: &T) -> Result<JsValue, RequestError> {
        value.serialize(&Serializer::json_compatible().serialize_bytes_as_arrays(false)).map_err(refusal)
    }
}
