use glam::DVec3;

use crate::{Details, LaneId};

/// A rule for some lanes, such as a light's or a sign's. What can be seen of it are map objects among its members.
#[derive(Clone, Debug)]
pub struct Signal {
    pub id: String,
    /// The id, with a suffix where it is taken.
    pub name: String,
    pub type_name: String,
    /// What to call it in a sentence, such as "sign" or "light".
    pub noun: &'static str,
    pub position: DVec3,
    pub lanes: Vec<LaneId>,
    pub details: Details,
}
