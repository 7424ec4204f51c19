//! Apollo's own two encodings. A binary map is written out as text first, so that findings and the source view have lines.

pub mod binary;
mod message;
pub mod records;
mod schema;
mod text;
