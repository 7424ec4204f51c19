use serde::{Deserialize, Serialize};

use crate::Span;

/// The header of a CSV file holds all that is needed to read one of its rows again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TableHeader {
    pub file: Span,
    pub separator: u8,
    pub names: Vec<String>,
}
