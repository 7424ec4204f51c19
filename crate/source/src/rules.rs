//! The type of a rule, and the rules that every format shares.

/// A kind of finding. Its id is public and never changes; docs/rules.md lists them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub id: &'static str,
    /// The title heads the rule's findings in a list.
    pub title: &'static str,
}

/// Defines a constant for each rule, and `ALL`.
#[macro_export]
macro_rules! define_rules {
    ($($name:ident = $id:expr, $title:literal;)*) => {
        $(pub const $name: $crate::Rule = $crate::Rule { id: $id, title: $title };)*
        pub const ALL: &[$crate::Rule] = &[$($name),*];
    };
}

define_rules! {
    UNREADABLE = "file.unreadable", "File cannot be read";
    LIMIT = "limit.exceeded", "Over a limit";
    ENCODING = "text.encoding", "Damaged text";
    MALFORMED = "xml.malformed", "XML is not well formed";
    DECLARATION = "xml.declaration", "Text before the XML declaration";
    MISSING = "value.missing", "Missing value";
    UNKNOWN = "value.unknown", "Unknown value";
    MISSPELT = "value.misspelt", "Misspelt name";
    UNKNOWN_NAME = "name.unknown", "Unknown element or attribute";
    ASSUMED = "value.assumed", "Assumed value";
    NOT_A_NUMBER = "value.not-a-number", "Unusable number";
    DECIMAL_COMMA = "value.decimal-comma", "Decimal comma";
    REPEATED_ID = "id.repeated", "Repeated id";
    DANGLING = "link.dangling", "Link to nothing";
    ONE_SIDED = "link.one-sided", "One-sided link";
    GEOREFERENCE = "georeference.unusable", "Unusable georeference";
    NO_WIDTH = "lane.no-width", "Lane without a width";
}
