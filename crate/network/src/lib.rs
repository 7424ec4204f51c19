//! The lane network that every map format lowers into. Internal: not a public interface.
//!
//! "Left", "right", "start" and "end" go by rising s, whichever way traffic runs. [`Course`] has the driver's view.

mod course;
mod index;
mod lane;
mod marking;
mod network;
mod section;
mod signal;
mod spine;
mod sweep;

pub use course::Course;
pub use index::{Hit, LaneIndex};
pub use lane::{End, Lane, LaneEnd, LaneKind, Side};
pub use marking::{Dashes, Marking, Paint};
pub use network::{Junction, JunctionId, LaneId, Network, Road, RoadId, SectionId};
pub use section::{Section, Sheet};
pub use signal::Signal;
pub use spine::Spine;
pub use sweep::{Band, Extent, Measure, Sweep};
