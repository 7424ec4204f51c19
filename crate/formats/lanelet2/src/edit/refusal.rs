//! The reasons why a Lanelet2 map cannot be changed as asked.

use roadlens_format::EditError;

/// Each message is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the file has no node there; take the map off its terrain to edit points")]
    NoNode,
    #[error("{0} sets this lanelet's limit; edit that")]
    RuleSetsLimit(String),
    #[error("these ends lie side by side, or on one way, and cannot be made one")]
    SideBySide,
    #[error("both ends have other links, which Lanelet2 cannot keep without this one; part those first")]
    OtherLinks,
    #[error("{0} is not a traffic light")]
    NotALight(String),
    #[error("lanelet {0} is under that light already")]
    UnderLight(String),
}

impl From<Refusal> for EditError {
    fn from(refusal: Refusal) -> Self {
        Self::refused(refusal)
    }
}
