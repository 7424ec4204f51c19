//! ROS 2 messages of a drive, and MCAP files of them. Internal: not a public interface.

mod error;
mod frame_change;
mod interfaces;
mod messages;
mod observation;
mod recording;
mod stamped_pose;
mod telemetry;
mod topic;

pub use error::RosError;
pub use frame_change::FrameChange;
pub use mcap::McapError as RecordingError;
pub use messages::{Message, Motion};
pub use observation::ExternalObservation;
pub use recording::Recording;
pub use stamped_pose::{StampedPose, middle_ahead};
pub use telemetry::Telemetry;
pub use topic::Topic;
