//! Reads ASAM OpenDRIVE 1.1 to 1.9, lowers it into the lane network, and checks and edits it. Internal: not a public interface.

mod asam;
mod check;
mod cut;
mod edit;
mod format;
mod lower;
mod model;
mod outline;
mod read;
mod rules;
mod vocabulary;

pub use format::OpenDrive;
