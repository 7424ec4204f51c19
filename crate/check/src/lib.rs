//! The checks that all formats share, and findings for people. Internal: not a public interface.

mod digest;
mod report;
mod shared;

pub use digest::{FindingGroup, digest};
pub use report::{Finding, Severity, describe};
pub use shared::check_network;
