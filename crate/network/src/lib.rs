//! The lane network that every map format lowers into. Internal: not a public interface.
//!
//! "Left", "right", "start" and "end" go by rising s, whichever way traffic runs. [`Course`] has the driver's view.

mod check;
mod course;
mod drape;
mod fixture;
mod index;
mod item;
mod ladder;
mod lane;
mod marking;
mod network;
mod overlaps;
mod route;
pub mod rules;
mod section;
mod signal;
mod spine;
mod sweep;

pub use course::Course;
pub use fixture::{Barrier, Fixture, Look, Mount, Stroke};
pub use index::{Hit, LaneIndex};
pub use item::{Details, Item};
pub use ladder::Ladder;
pub use lane::{End, Lane, LaneEnd, LaneKind, Side};
pub use marking::{Dashes, Marking, Paint};
pub use network::{
    FixtureId, Junction, JunctionId, LaneId, MAX_LINKS, MarkingId, Network, Road, RoadId, SectionId, SignalId,
};
pub use route::{Route, Router};
pub use section::{Measure, Section, Shape, Sheet};
pub use signal::Signal;
pub use spine::Spine;
pub use sweep::{Band, Extent, Sweep};
