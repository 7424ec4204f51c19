use std::collections::BTreeSet;

use crate::{DirectedLane, LaneId};

#[derive(Debug, Default)]
pub struct LaneLosses {
    /// The lanes of these two lists are left out. Their links go on to the lanes beyond them, or are among the lost
    /// ones.
    pub without_width: Vec<LaneId>,
    pub too_short: Vec<LaneId>,
    /// A link from a lane to itself is a break within it.
    pub lost_links: BTreeSet<[DirectedLane; 2]>,
    /// These links appear because neighbours share their corners.
    pub new_links: BTreeSet<[DirectedLane; 2]>,
    pub lost_changes: Vec<[DirectedLane; 2]>,
    /// An edge of these lanes has moved by over half a metre.
    pub moved: BTreeSet<LaneId>,
    /// An edge of these lanes has moved by over the tolerance, to be that of a neighbour too.
    pub with_common_edge: BTreeSet<LaneId>,
    /// A limit holds for a part or a direction for which the map has a higher one, or none.
    pub slowed: BTreeSet<LaneId>,
}
