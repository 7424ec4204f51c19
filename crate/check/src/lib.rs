//! The checks that all formats share, and findings for people. Internal: not a public interface.

mod digest;
mod lights;
mod report;
mod shared;
mod speeds;
mod zone;

pub use digest::{FindingGroup, digest};
pub use report::{Finding, Severity, describe, rank};
pub use shared::check_network;
