//! Resolves the traffic rules of lanelets: their limits, and what regulatory elements demand.

mod controls;
mod limits;
pub(crate) mod tags;
