//! References in XML, to characters and to the entities that a document declares. None is ever fetched.

use std::{
    borrow::Cow,
    cell::{Cell, OnceCell},
    collections::HashMap,
};

use quick_xml::{XmlVersion, escape::resolve_xml_entity, events::attributes::Attribute, name::QName};

use crate::{limits::MAX_EXPANDED_BYTES, malformed::Fault};

const MAX_NESTING: usize = 10;
/// An entity with no text takes time too.
const BYTES_PER_REFERENCE: usize = 16;

#[derive(Default)]
pub(crate) struct Entities {
    declared: OnceCell<HashMap<String, String>>,
    expanded_bytes: Cell<usize>,
}

/// With its character references replaced. One that is not known leaves the text as it is.
pub fn unescaped(text: &str) -> String {
    quick_xml::escape::unescape(text).unwrap_or(text.into()).into_owned()
}

fn declaration(text: &str) -> Option<(String, String)> {
    let (name, rest) = text.trim_start().split_once(char::is_whitespace)?;
    let quote = rest.trim_start().chars().next().filter(|quote| "'\"".contains(*quote))?;
    Some((name.into(), rest.split(quote).nth(1)?.into()))
}

impl Entities {
    pub fn declare(&self, doctype: &str, at: usize) -> Result<(), Fault> {
        let declarations: Vec<_> = doctype.split("<!ENTITY").skip(1).filter_map(declaration).collect();
        // Of two with one name, the first holds.
        let declared = self.declared.get_or_init(|| declarations.into_iter().rev().collect());
        if declared.values().any(|text| text.contains('<')) {
            return Err(Fault::Limit(at, 0, "elements inside XML entities"));
        }
        Ok(())
    }

    /// For text that is read a second time.
    pub fn refill(&self) {
        self.expanded_bytes.set(0);
    }

    /// As XML reads a value. Nothing where that is how it is written.
    pub fn expand(&self, text: &str, at: usize) -> Result<Option<String>, Fault> {
        let is_spent = || self.expanded_bytes.get() > MAX_EXPANDED_BYTES;
        let resolve = |name: &str| {
            resolve_xml_entity(name).or_else(|| {
                let text = self.declared.get()?.get(name).filter(|_| !is_spent())?;
                self.expanded_bytes.update(|bytes| bytes + text.len() + BYTES_PER_REFERENCE);
                Some(text.as_str())
            })
        };
        let attribute = Attribute { key: QName(""), value: text.into() };
        match attribute.normalized_value_with(XmlVersion::Implicit1_0, MAX_NESTING, resolve) {
            Ok(Cow::Borrowed(_)) => Ok(None),
            Ok(Cow::Owned(expanded)) => Ok(Some(expanded)),
            Err(_) if is_spent() => Err(Fault::Limit(at, MAX_EXPANDED_BYTES >> 20, "MiB that XML entities expand to")),
            Err(error) => Err(Fault::Syntax(at, error)),
        }
    }
}

/// For an attribute's value, in either kind of quotes. XML cannot hold control characters, so they become blanks.
pub fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text.replace(char::is_control, " ")).into_owned()
}
