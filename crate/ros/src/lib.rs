//! ROS 2 messages of our drive and of external vehicles, and MCAP files of them.
//! Internal: not a public interface.

mod dynamic;
mod error;
mod frame_change;
mod frame_tree;
mod incoming;
mod interfaces;
mod messages;
mod observation;
mod recording;
mod standard;
mod telemetry;
mod topic;

pub use error::RosError;
pub use frame_change::FrameChange;
pub use frame_tree::FrameTree;
pub use incoming::{Incoming, MESSAGE_KINDS, MessageKind, MessageReader};
pub use mcap::McapError as RecordingError;
pub use messages::{Message, Motion};
pub use observation::{ExternalObservation, Obstacle};
pub use recording::Recording;
pub use standard::middle_ahead;
pub use telemetry::Telemetry;
pub use topic::Topic;
