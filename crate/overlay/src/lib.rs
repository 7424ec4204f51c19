//! A user's own data on a map, as drawables and read-outs. Internal: not a public interface.

mod actors;
mod loading;
mod paths;
mod replay;
mod report;
mod track;

pub use loading::{OverlayError, ReplayLoader};
pub use paths::{PathColouring, Paths};
pub use replay::{Replay, ReplayFrame, TrackStatus};
pub use report::{ReplaySummary, TrackEvent, TrackPlot};
