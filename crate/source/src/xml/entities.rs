//! Character and entity references. xmlparser reads the declarations, which quick-xml leaves as text, and quick-xml
//! expands the references. This module adds the limits. External entities are never fetched.

use std::{
    borrow::Cow,
    cell::{Cell, OnceCell},
    collections::HashMap,
    sync::Arc,
};

use quick_xml::{XmlVersion, escape::resolve_xml_entity, events::attributes::Attribute, name::QName};
use xmlparser::{EntityDefinition, Token, Tokenizer};

use super::fault::Fault;
use crate::limits::MAX_EXPANDED_BYTES;

const MAX_NESTING: usize = 10;
/// Each reference is charged this much more, because an empty entity takes time too.
const BYTES_PER_REFERENCE: usize = 16;

/// The entities that a document declares.
#[derive(Clone, Default)]
pub struct Declarations(Arc<HashMap<String, String>>);

#[derive(Default)]
pub struct Entities {
    pub declared: OnceCell<Declarations>,
    expanded_bytes: Cell<usize>,
}

/// Replaces character references. If one is unknown, the whole text stays as it is.
pub fn unescaped(text: &str) -> String {
    quick_xml::escape::unescape(text).unwrap_or(text.into()).into_owned()
}

/// Returns the internal general entities, up to the first declaration that cannot be read.
fn declarations(doctype: &str) -> HashMap<String, String> {
    let (doctype, mut entities) = (format!("<!DOCTYPE {doctype}>"), HashMap::new());
    for token in Tokenizer::from(doctype.as_str()).map_while(Result::ok) {
        if let Token::EntityDeclaration { name, definition: EntityDefinition::EntityValue(value), span } = token {
            let is_parameter_entity = doctype[span.start()..name.start()].contains('%');
            if !is_parameter_entity {
                // The first declaration of a name is binding.
                entities.entry(name.as_str().into()).or_insert_with(|| value.as_str().into());
            }
        }
    }
    entities
}

impl Entities {
    /// `doctype` is the content of the document type declaration, which is at the offset `at`.
    pub fn declare(&self, doctype: &str, at: usize) -> Result<(), Fault> {
        let declared = self.declared.get_or_init(|| Declarations(declarations(doctype).into()));
        if declared.0.values().any(|text| text.contains('<')) {
            return Err(Fault::Limit(at, 0, "elements inside XML entities"));
        }
        Ok(())
    }

    /// Starts the count of expanded bytes again, for text that is read a second time.
    pub fn reset_budget(&self) {
        self.expanded_bytes.set(0);
    }

    /// Normalises a value as XML requires. Returns `None` if that changes nothing.
    pub fn expand(&self, text: &str, at: usize) -> Result<Option<String>, Fault> {
        let is_spent = || self.expanded_bytes.get() > MAX_EXPANDED_BYTES;
        let resolve = |name: &str| {
            resolve_xml_entity(name).or_else(|| {
                let text = self.declared.get()?.0.get(name).filter(|_| !is_spent())?;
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

/// Escapes an attribute's value for either kind of quotes. XML cannot hold control characters, so they become blanks.
pub fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text.replace(char::is_control, " ")).into_owned()
}
