use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Details, LaneId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SignalKind {
    Light,
    Sign,
    /// This rule has no head of its own, such as a right of way.
    Regulation,
}

impl SignalKind {
    /// A sentence calls the signal by this noun.
    pub fn noun(self) -> &'static str {
        ["light", "sign", "regulatory element"][self as usize]
    }
}

/// A rule for some lanes, such as a light's or a sign's. What can be seen of it are map objects among its members.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Signal {
    pub id: String,
    /// This is the id, with a suffix where it is taken.
    pub name: String,
    pub type_name: String,
    pub kind: SignalKind,
    pub position: DVec3,
    pub lanes: Vec<LaneId>,
    pub details: Details,
}
