//! Why a search finds nothing.

use crate::numbers::{fixed, listed};

/// Each is a sentence for the user.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Miss {
    #[error("\"{0}\" is neither a name in this map nor a position.")]
    NotUnderstood(String),
    #[error("The {key} is \"{text}\", which is not a number.")]
    NotANumber { key: &'static str, text: String },
    #[error("The map has no {kind} {id}.")]
    NoItem { kind: String, id: String },
    #[error("{what} runs from s = {} to {}, so it has no s = {s}.", fixed(.range[0], 3), fixed(.range[1], 3))]
    OffEnd { what: String, range: [f64; 2], s: f64 },
    #[error("Road {road} has no lane {label} at s = {s}. Its lanes there: {there}.")]
    NoLaneThere { road: String, label: String, s: f64, there: String },
    #[error("Road {road} has no {part}.")]
    NoPart { road: String, part: String },
    #[error("Lane {0} of which road? Write \"road ID lane {0}\".")]
    NoRoadGiven(String),
    #[error("The map has no lanes.")]
    NoLanes,
    #[error("{place} is {} km outside the map, which lies around x, y {}.", fixed((.metres / 1000.0).min(1e9), 1), listed(*.middle, 0))]
    FarAway { place: String, metres: f64, middle: [f64; 2] },
    #[error("The map is not georeferenced, so it has no latitudes and longitudes.")]
    NoGeoreference,
    #[error("{0} is not within the map's projection.")]
    OutsideProjection(String),
}
