use roadlens_source::Span;
use serde::{Deserialize, Serialize};

use crate::Item;

/// What the file says of an item, whether or not it is understood.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Details {
    pub span: Span,
    pub tags: Vec<(String, String)>,
    /// These are the other items that it names, each with the label that the inspector shows.
    pub members: Vec<(String, Item)>,
}

impl Details {
    pub fn at(span: Span) -> Self {
        Self { span, ..Self::default() }
    }

    /// Gives what the file calls the item, beside its id.
    pub fn name(&self) -> Option<&str> {
        self.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case("name")).map(|(_, name)| name.as_str())
    }
}
