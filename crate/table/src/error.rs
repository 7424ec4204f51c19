pub const MAX_DEPTH: usize = 32;

/// Each is a clause for the user.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FilterError {
    #[error("the table of {table} has no column \"{name}\"; it has {known}")]
    NoColumn { name: String, table: &'static str, known: String },
    #[error("expected {expected} {}", .found.as_ref().map_or("at the end".into(), |found| format!("in place of \"{found}\"")))]
    Unexpected { expected: String, found: Option<String> },
    #[error("it is nested over {MAX_DEPTH} deep")]
    TooDeep,
}
