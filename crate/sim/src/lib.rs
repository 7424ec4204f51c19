//! A seeded vehicle that drives a lane network in fixed steps. Internal: not a public interface.

mod navigator;
mod path;
mod vehicle;

pub use navigator::DeadEnd;
pub use vehicle::{STEP, State, Vehicle};
