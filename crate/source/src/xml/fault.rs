//! Explains why XML cannot be read.

use quick_xml::{Error, errors::IllFormedError, escape::EscapeError};

use crate::{ReadError, Source, Span, over_limit, rules};

/// The first field of a variant is the offset of the fault.
pub enum Fault {
    Syntax(usize, Error),
    Message(usize, String),
    Limit(usize, usize, &'static str),
    Truncated,
    /// The format's reader has refused a record.
    Refused(ReadError),
}

pub fn why_not_xml(text: &str) -> Option<&'static str> {
    match text.trim_start().as_bytes() {
        [] => Some("the file is empty"),
        [b'<', 0, ..] | [0, b'<', ..] => {
            Some("the file seems to be UTF-16 without a byte order mark; save it as UTF-8")
        }
        [b'<', ..] => None,
        _ => Some("the file is not XML"),
    }
}

impl Fault {
    pub fn explain(self, source: &Source) -> ReadError {
        let text = source.text();
        let place = |offset: usize| source.place(Span { start: offset as u32, end: offset as u32 });
        let (at, cause) = match self {
            Self::Refused(error) => return error,
            Self::Limit(at, limit, of) => return ReadError { place: Some(place(at)), ..over_limit(limit, of) },
            Self::Truncated => {
                let cause = "the XML ends too early; the file may be cut short";
                return ReadError::at(place(text.len()), cause).under(rules::MALFORMED);
            }
            Self::Syntax(at, Error::Syntax(_)) if text.rfind('<') <= Some(at) => {
                return Self::Truncated.explain(source);
            }
            Self::Syntax(at, Error::IllFormed(IllFormedError::MismatchedEndTag { expected, found })) => {
                let before = text[..text.floor_char_boundary(at)].trim_end().strip_suffix(&format!("</{found}>"));
                let cause = match before {
                    Some(before) => {
                        format!("</{found}> is there twice; the first is on line {}", place(before.len()).line)
                    }
                    None => format!("expected </{expected}>, not </{found}>"),
                };
                (at, cause)
            }
            Self::Syntax(at, Error::Escape(EscapeError::UnrecognizedEntity(_, name))) => {
                (at, format!("&{name}; is not a known entity"))
            }
            Self::Syntax(
                at,
                Error::Escape(EscapeError::UnterminatedEntity(_)) | Error::IllFormed(IllFormedError::UnclosedReference),
            ) => (at, "a '&' starts no reference; write it as &amp;".into()),
            Self::Syntax(at, Error::Syntax(error)) => (at, error.to_string()),
            Self::Syntax(at, Error::IllFormed(error)) => (at, error.to_string()),
            Self::Syntax(at, error) => (at, error.to_string()),
            Self::Message(at, cause) => (at, cause),
        };
        let cause = &cause[..cause.floor_char_boundary(crate::finding::MAX_MESSAGE_BYTES)];
        ReadError::at(place(at), format!("the XML is not well formed: {cause}")).under(rules::MALFORMED)
    }
}
