//! What a file may ask for. Every figure is far above real use; docs/limits.md lists them.

use quick_xml::{Reader, events::Event};

use crate::{ReadError, Source, Span, rules};

/// The text and its XML tree must fit a 32-bit WebAssembly memory together.
pub const MAX_INPUT_BYTES: usize = 256 << 20;
pub const MAX_LANES: usize = 1_000_000;
/// Of the whole map's mesh, as estimated before it is made.
pub const MAX_POINTS: f64 = 30e6;

/// The tree parser reserves room by these two counts.
const MAX_TAGS: usize = 10_000_000;
const MAX_ATTRIBUTES: usize = 16_000_000;
const MAX_DEPTH: usize = 200;
/// The tree parser's work grows with the square of these two.
const MAX_ATTRIBUTES_PER_ELEMENT: usize = 200;
const MAX_NAMESPACES_IN_SCOPE: usize = 100;
/// How many further references the tree parser follows from one reference to an entity.
const ENTITY_FAN_OUT: usize = 256;

/// The refusal of a map that has more of something than it may.
pub fn over_limit(limit: impl std::fmt::Display, of: &str) -> ReadError {
    ReadError::new(format!("it is over the limit of {limit} {of}")).under(rules::LIMIT)
}

fn count(byte: u8, text: &str) -> usize {
    memchr::memchr_iter(byte, text.as_bytes()).count()
}

/// Refuses XML whose tree would take too long or too much memory. Other faults are left to the tree parser.
pub(crate) fn admit_tree(source: &Source) -> Result<(), ReadError> {
    let text = source.text();
    for (byte, limit, of) in [(b'<', MAX_TAGS, "XML tags"), (b'=', MAX_ATTRIBUTES, "XML attributes")] {
        if count(byte, text) > limit {
            return Err(over_limit(limit, of));
        }
    }
    let (mut reader, declarations) = (Reader::from_str(text), memchr::memmem::Finder::new("xmlns"));
    // For each open element, the namespaces that it and its ancestors declare.
    let mut open: Vec<usize> = Vec::new();
    loop {
        let start = reader.buffer_position() as u32;
        let refuse = |limit: usize, of| {
            Err(ReadError { place: Some(source.place(Span { start, end: start })), ..over_limit(limit, of) })
        };
        match reader.read_event() {
            Ok(ref event @ (Event::Start(ref tag) | Event::Empty(ref tag))) => {
                let in_scope = open.last().unwrap_or(&0) + declarations.find_iter(tag.as_bytes()).count();
                if in_scope > MAX_NAMESPACES_IN_SCOPE {
                    return refuse(MAX_NAMESPACES_IN_SCOPE, "namespaces on one element");
                }
                let is_long = tag.len() > MAX_ATTRIBUTES_PER_ELEMENT * " a=''".len();
                if is_long && tag.attributes().with_checks(false).nth(MAX_ATTRIBUTES_PER_ELEMENT).is_some() {
                    return refuse(MAX_ATTRIBUTES_PER_ELEMENT, "attributes on one element");
                }
                if open.len() == MAX_DEPTH {
                    return refuse(MAX_DEPTH, "levels of nesting");
                }
                open.extend(matches!(event, Event::Start(_)).then_some(in_scope));
            }
            Ok(Event::End(_)) => drop(open.pop()),
            Ok(Event::DocType(doctype)) if doctype.contains("<!ENTITY") => {
                if doctype.split('<').skip(1).any(|markup| !markup.starts_with(['!', '?'])) {
                    return refuse(0, "elements inside XML entities");
                }
                if (doctype.len().saturating_mul(ENTITY_FAN_OUT)).saturating_mul(count(b'&', text)) > MAX_INPUT_BYTES {
                    return refuse(MAX_INPUT_BYTES >> 20, "MiB that XML entities could expand to");
                }
            }
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
}
