//! The text of a map: decoding, XML and CSV access, places in it and findings about it. Internal: not a public interface.

mod clipping;
mod element;
mod entities;
mod excerpt;
mod finding;
mod indentation;
mod limits;
mod malformed;
mod patch;
mod record;
pub mod rules;
mod scan;
mod splice;
mod table;
mod tally;
mod text;

pub use clipping::{Clipping, Cutter};
pub use element::Element;
pub use entities::{escaped, unescaped};
pub use excerpt::Excerpt;
pub use finding::{Finding, FindingSite, Findings, ReadError, Severity};
pub use limits::{MAX_COORDINATE, MAX_INPUT_BYTES, MAX_LANES, MAX_POINTS, over_limit};
pub use patch::TextPatch;
pub use record::{Record, Tag, attributes, content, root_name};
pub use rules::Rule;
pub use scan::{Xml, read_record, read_records};
pub use table::{Row, Table, parse_number};
pub use tally::Tally;
pub use text::{Place, Source, Span};
