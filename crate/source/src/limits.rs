//! The limits on input. Every limit is far above real use; docs/limits.md lists them.

use crate::{ReadError, rules};

/// In a browser, a map's model and its network must fit a 32-bit memory together.
pub const MAX_INPUT_BYTES: usize = if cfg!(target_arch = "wasm32") { 1 << 30 } else { 2 << 30 };
pub const MAX_LANES: usize = 3_000_000;
/// This limits the mesh of one place, as estimated before it is made. A whole map may have more, in proportion to its
/// text.
pub const MAX_POINTS: f64 = 30e6;
/// This is a million kilometres. Further out, an f64 no longer resolves the micrometres that differences need.
pub const MAX_COORDINATE: f64 = 1e9;

pub const MAX_ELEMENTS: usize = 30_000_000;
pub(crate) const MAX_RECORD_ATTRIBUTES: usize = 16_000_000;
pub(crate) const MAX_DEPTH: usize = 200;
/// The search for a repeated attribute takes the square of their number.
pub(crate) const MAX_ATTRIBUTES_PER_ELEMENT: usize = 200;
pub(crate) const MAX_EXPANDED_BYTES: usize = 64 << 20;

/// Returns the error for a map that is over a limit.
pub fn over_limit(limit: impl std::fmt::Display, of: &str) -> ReadError {
    ReadError::new(format!("it is over the limit of {limit} {of}")).under(rules::LIMIT)
}
