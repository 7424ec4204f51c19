//! ROS 2 messages of a drive, and MCAP files of them. Internal: not a public interface.

mod interfaces;
mod messages;
mod recording;
mod topic;

pub use messages::{Message, Motion};
pub use recording::Recording;
pub use topic::Topic;
