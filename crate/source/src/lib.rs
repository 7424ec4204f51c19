//! The text of a map: decoding, XML and CSV access, spans and findings. Internal: not a public interface.

mod encoding;
mod excerpt;
mod finding;
mod limits;
mod lines;
mod name_counts;
pub mod parallel;
mod plain_text;
pub mod rules;
mod span;
mod spelling;
mod splice;
mod stored;
mod stored_reader;
mod table;
mod table_header;
mod text;
mod xml;

pub use encoding::provide_encoding_tables;
pub use excerpt::Excerpt;
pub use finding::{Cause, Finding, FindingSite, Findings, ReadError, Severity};
pub use limits::{MAX_COORDINATE, MAX_ELEMENTS, MAX_INPUT_BYTES, MAX_LANES, MAX_POINTS, over_limit};
pub use lines::Lines;
pub use name_counts::NameCounts;
pub use plain_text::{printable, spreadsheet_name, spreadsheet_text};
pub use roadlens_geometry::{quantile, rounded};
pub use rules::Rule;
pub use span::{SharedEnds, Span, TextPosition};
pub use spelling::meant;
pub use splice::Splice;
pub use stored::StoredFile;
pub use stored_reader::StoredReader;
pub use table::{Row, Table, parse_number};
pub use text::{Source, SourceLayout, decoded};
pub use xml::{
    Declarations, Element, RawElement, TextPatch, Xml, XmlExtract, XmlPiece, content, escaped, read_record,
    read_records, root_name, unescaped,
};

/// Returns the fields of the table row at a span, or else the attributes of the element there, in file order.
pub fn attributes(source: &Source, span: Span) -> Vec<(String, String)> {
    table::fields_at(source, span).unwrap_or_else(|| xml::attributes(source, span))
}
