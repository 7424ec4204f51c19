//! Tells the encoding that a file declares.

use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8};

static LOAD_TABLES: OnceLock<fn() -> bool> = OnceLock::new();

/// A program that was built without the tables of the East Asian encodings gives the function that loads them, and says
/// whether it could. If it could not, the program must discard whatever is read.
pub fn provide_encoding_tables(load: fn() -> bool) {
    LOAD_TABLES.get_or_init(|| load);
}

pub(crate) fn declared_encoding(bytes: &[u8]) -> &'static Encoding {
    let is_usable = |encoding: &&'static Encoding| {
        *encoding == UTF_8 || encoding.is_single_byte() || LOAD_TABLES.get().is_none_or(|load| load())
    };
    xmldecl::parse(bytes).filter(is_usable).unwrap_or(UTF_8)
}
