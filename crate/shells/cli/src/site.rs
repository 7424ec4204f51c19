//! The viewer's files, which the command carries.

use std::borrow::Cow;

use anyhow::{Context, Result};

/// The site is empty where the command was built before it.
#[derive(rust_embed::Embed)]
#[folder = "../../../dist"]
#[allow_missing = true]
struct StaticSite;

pub fn file(path: &str) -> Option<Cow<'static, [u8]>> {
    Some(StaticSite::get(path)?.data)
}

/// Gives the file whose name starts so, since most names end in a hash.
pub fn require(start: &str) -> Result<Cow<'static, [u8]>> {
    StaticSite::iter().find(|path| path.starts_with(start)).and_then(|path| file(&path)).context(
        "this command was built without the viewer. For one that has it, clone the repository, run scripts/build, \
         and use target/release/roadlens",
    )
}
