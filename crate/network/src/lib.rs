//! The lane network that every map format lowers into. Internal: not a public interface.
//!
//! "Left", "right", "start" and "end" go by rising s, whichever way traffic runs. [`Course`] has the driver's view.

mod branch;
mod check;
mod course;
mod drape;
mod editor;
mod face;
mod fixture;
mod heights;
mod index;
mod item;
mod ladder;
mod lane;
mod layout;
mod links;
mod marking;
mod mount;
mod network;
mod overlaps;
mod part;
mod rim;
mod route;
pub mod rules;
mod section;
mod signal;
mod spine;
mod strips;
mod sweep;
mod traffic;

pub use branch::{Branch, Transition};
pub use course::Course;
pub use editor::{LaneEditor, LineStyle};
pub use face::{Face, Inscription};
pub use fixture::{Barrier, Fixture, Look, Stroke};
pub use index::{Hit, LaneIndex};
pub use item::{Details, Item};
pub use ladder::Ladder;
pub use lane::{End, Lane, LaneEnd, LaneKind, Side};
pub use layout::{
    Bound, DirectedRun, LaneLosses, Layout, LinkedLayout, Painted, Run, RunBound, RunPart, RunRules, StopPosition,
};
pub use links::MAX_LINKS;
pub use marking::{Dashes, Marking, Paint};
pub use mount::{Head, Mount};
pub use network::{FixtureId, Junction, JunctionId, LaneId, MarkingId, Network, Road, RoadId, SectionId, SignalId};
pub use part::{Fill, Finish, Model, Node, Part, Prop};
pub use route::{Route, Router};
pub use section::{Measure, Section, Shape, Sheet};
pub use signal::Signal;
pub use spine::{Floor, Spine};
pub use strips::{Strip, Strips};
pub use sweep::{Band, Extent, Sweep};
pub use traffic::{
    Control, ControlledLane, Controls, Crosswalk, Duty, HaltingPlace, LaneRules, Participant, Participants, Priority,
    RoadClass, RuleSource, Ruling, SignCode, SignKind, SignStyle, SpeedLimit, SpeedOrder, SpeedRule, SpeedScope,
    SpeedSign,
};
