//! Indices into the tables of a network.

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($id:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $id(pub(crate) u32);

        impl $id {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(RoadId, JunctionId, SectionId, LaneId, MarkingId, SignalId, ObjectId);

/// Anything in a map that can be selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Item {
    Lane(LaneId),
    Object(ObjectId),
    Signal(SignalId),
    Road(RoadId),
    Junction(JunctionId),
    Marking(MarkingId),
}
