//! The checks that all formats share, and findings for people. Internal: not a public interface.

mod digest;
mod lights;
mod report;
mod shared;
mod speeds;
mod zone;

pub use digest::{FindingGroup, digest};
pub use report::{Finding, describe, rank};
pub use roadlens_source::Severity;
pub use shared::check_network;
