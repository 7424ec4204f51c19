//! Reads Autoware's legacy Vector Map, a set of CSV tables, into the lane network. Internal: not a public interface.

mod changes;
mod format;
mod lanes;
mod objects;
mod pieces;
mod rules;
mod signals;
mod tables;

pub use format::VectorMap;
