//! The reasons why an OpenDRIVE map cannot be changed as asked.

use roadlens_format::EditError;

/// Each message is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the element cannot be read again")]
    Unreadable,
    #[error("the limit here is {0}; edit that")]
    PostedLimit(String),
    #[error("the limit is the road's own, in its <type>")]
    RoadLimit,
    #[error("the section has no centre lane to carry the marking")]
    NoCentreLane,
    #[error("the links of temporary lanes can be changed only in their XML")]
    TemporaryLane,
    #[error("lanes are linked only between sections that follow one another, or at the ends of roads")]
    NotAtEnds,
    #[error("a connecting road must lie between two roads of this junction; link each to that")]
    NotBetweenRoads,
    #[error("no traffic leaves either lane there")]
    NoTraffic,
    #[error("junction {0} is not in the file")]
    NoJunction(String),
    #[error("the {end} of road {road} leads to {kind} {id} already, and a road has one link at each end")]
    EndTaken { end: &'static str, road: String, kind: &'static str, id: String },
}

impl From<Refusal> for EditError {
    fn from(refusal: Refusal) -> Self {
        Self::refused(refusal)
    }
}
