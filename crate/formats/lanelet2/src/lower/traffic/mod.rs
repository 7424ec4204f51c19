//! The traffic rules of lanelets: their limits, and what regulatory elements ask of them.

mod controls;
mod limits;
pub(crate) mod tags;

use super::Lowered;

impl Lowered<'_> {
    /// A picture does not need them, so this is a step of its own.
    pub fn resolve_rules(&mut self) {
        self.add_limits();
        self.add_controls();
    }
}
