//! The traffic rules of lanelets: their limits, and what regulatory elements ask of them.

mod controls;
mod limits;
pub(crate) mod tags;
