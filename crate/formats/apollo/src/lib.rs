//! Reads Apollo's HD maps into the lane network: binary and text protobuf, and Apollo's dialect of OpenDRIVE. Internal: not
//! a public interface.

mod check;
mod cut;
mod dialect;
mod encoding;
mod format;
mod lower;
mod model;
mod protobuf;
mod rules;

pub use format::Apollo;
