//! The text of a map: decoding, XML and CSV access, places in it and findings about it. Internal: not a public interface.

mod element;
mod finding;
mod records;
mod table;
mod text;

pub use element::{Element, Xml};
pub use finding::{Finding, Findings, ReadError, Severity};
pub use records::{Record, Tag, read_records, root_name, unescaped};
pub use table::{Row, Table, parse_number};
pub use text::{MAX_INPUT_BYTES, Place, Source, Span};
