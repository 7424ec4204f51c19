//! Reads the value of an option that is one of a few words.

use anyhow::{Context, Result};
use serde::de::{DeserializeOwned, IntoDeserializer, value::Error};

pub fn word<T: DeserializeOwned>(option: &'static str, text: &str) -> Result<T> {
    T::deserialize(IntoDeserializer::<Error>::into_deserializer(text.to_lowercase())).context(option)
}
