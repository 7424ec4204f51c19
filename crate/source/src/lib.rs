//! The text of a map: decoding, XML and CSV access, places in it and findings about it. Internal: not a public interface.

mod element;
mod excerpt;
mod finding;
mod limits;
mod records;
pub mod rules;
mod table;
mod tally;
mod text;
mod tree;

pub use element::Element;
pub use excerpt::Excerpt;
pub use finding::{Finding, Findings, ReadError, Severity, Site};
pub use limits::{MAX_INPUT_BYTES, MAX_LANES, MAX_POINTS, over_limit};
pub use records::{Record, Tag, attributes, read_records, root_name, unescaped};
pub use rules::Rule;
pub use table::{Row, Table, parse_number};
pub use tally::Tally;
pub use text::{Place, Source, Span};
pub use tree::Xml;
