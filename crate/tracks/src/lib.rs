//! Reads recorded trajectories from CSV, OSI and MCAP files, as a stream of poses. Internal: not a public interface.

mod alignment;
mod collector;
mod error;
mod file_kind;
mod kinds;
mod levelx;
mod mcap;
mod options;
mod osi;
mod pose;
mod reader;
mod table;

pub use alignment::{Alignment, Axes, MapFrames};
pub use error::{Question, TrackError};
pub use file_kind::is_mcap;
pub use levelx::LEVELX_META_SUFFIXES;
pub use mcap::embedded_map;
pub use options::{HeadingUnit, Quantity, TimeUnit, TrackOptions};
pub use pose::{Plan, Pose, Track};
pub use reader::{TrackReader, is_recording};
