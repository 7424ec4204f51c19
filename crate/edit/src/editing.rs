use roadlens_format::{Document, EditError, FormatDescription};
use roadlens_network::IndexedNetwork;

/// A map that is to be edited or cut.
#[derive(Clone, Copy)]
pub struct Editing<'a> {
    pub format: &'static FormatDescription,
    pub document: &'a dyn Document,
    pub network: &'a IndexedNetwork,
}

/// What is refused in every format. Each is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{0} cannot be edited; export it as Lanelet2")]
    NotEditable(&'static str),
    #[error("a part cannot be cut out of {0}; share the whole map")]
    NotCuttable(&'static str),
    #[error("no road or lanelet belongs to the selection; select a lane")]
    NoRoad,
    #[error("a tag needs a key")]
    NoKey,
    #[error("a speed limit is above 0, and at most {0} km/h")]
    SpeedLimit(f64),
    #[error("{0} is not linked to {1} there")]
    NotLinked(String, String),
    #[error("{} and {} both {} there", .lanes[0], .lanes[1], if *.is_at_entry { "start" } else { "end" })]
    HeadOn { lanes: [String; 2], is_at_entry: bool },
}

impl From<Refusal> for EditError {
    fn from(refusal: Refusal) -> Self {
        Self::refused(refusal)
    }
}
