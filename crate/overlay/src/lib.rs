//! A user's own data on a map, as drawables and read-outs. Internal: not a public interface.

mod actors;
mod dataset;
mod error;
mod kind;
mod loading;
mod paths;
mod replay;
mod report;
mod track;

pub use dataset::{Dataset, DatasetFacts, DatasetLoader, DatasetSummary, Node, NodeKey, Site, Viewpoint};
pub use error::OverlayError;
pub use kind::OverlayKind;
pub use loading::ReplayLoader;
pub use paths::{PathColouring, Paths};
pub use replay::{Replay, ReplayFrame, TrackStatus};
pub use report::{ReplaySummary, TrackEvent, TrackPlot};
