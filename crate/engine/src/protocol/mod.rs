//! The requests that a page can make, in one table for each wasm module.
//!
//! A row of a table is all that a request needs. `web/engine/protocol.ts` is generated from the tables.

mod baked;
mod engine;
mod error;
mod files;
mod queries;
mod review;
mod table;
mod tools;
mod traffic;
#[cfg(feature = "typescript")]
mod typescript;
mod values;

pub use baked::BakedSession;
pub use engine::EngineSession;
use error::Answer;
pub use error::RequestError;
pub use review::ReviewSession;
pub use table::{Codec, Host, Session};
pub use tools::ToolsSession;
pub use traffic::TrafficSession;
#[cfg(feature = "typescript")]
pub use typescript::typescript;
