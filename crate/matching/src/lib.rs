//! Finds the lane of each pose of a recording, by a hidden Markov model on the lane graph. Internal: not a public
//! interface.

mod emission;
mod events;
mod lanes;
mod matcher;
mod misfit;
mod motion;
mod neighbourhood;
mod transition;
mod viterbi;
mod window;

pub use events::{Event, EventKind, Moment, events};
pub use matcher::{LaneMatch, Matched, Matcher};
pub use misfit::Misfit;
pub use window::MatchWindow;
