//! The XML layer of every format. It reads one *record*, which is a child of the root, at a time, because a tree of the
//! whole document would take several times the size of the file.
//!
//! One scanner has two modes. [`Xml`] checks that the document is well formed and expands its entities.
//! [`read_records`] checks only the nesting of tags, and lends out values as slices of the source, so that a model with
//! millions of elements copies no text.

mod element;
mod entities;
mod extract;
mod fault;
mod fragments;
mod indentation;
mod patch;
mod piece;
mod raw_element;
mod reader;
mod scanner;

pub use element::Element;
pub use entities::{Declarations, escaped, unescaped};
pub use extract::XmlExtract;
pub use fragments::{attributes, content, root_name};
pub use patch::TextPatch;
pub use piece::XmlPiece;
pub use raw_element::RawElement;
pub use reader::{Xml, read_record, read_records};
