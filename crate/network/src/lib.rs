//! The lane network that every map format lowers into. Internal: not a public interface.
//!
//! "Left", "right", "start" and "end" go by rising s, whichever way traffic runs. [`DirectedLane`] has the driver's view.

mod branch;
mod check;
mod directed_lane;
mod drape;
mod editor;
mod face;
mod heights;
mod index;
mod item;
mod lane;
mod layout;
mod links;
mod marking;
mod mount;
mod network;
mod object;
mod overlaps;
mod parametric;
mod part;
mod polyline_lane;
mod reference_line;
mod rim;
mod route;
pub mod rules;
mod section;
mod signal;
mod strips;
mod traffic;

pub use branch::{Branch, Transition};
pub use directed_lane::DirectedLane;
pub use editor::{LaneEditor, LineStyle};
pub use face::{Face, Inscription};
pub use index::{Hit, LaneIndex};
pub use item::{Details, Item};
pub use lane::{End, Lane, LaneEnd, LaneKind, Side};
pub use layout::{
    Bound, DirectedRun, LaneLosses, Layout, LinkedLayout, Painted, Run, RunBound, RunPart, RunRules, StopPosition,
};
pub use links::MAX_LINKS;
pub use marking::{Dashes, Marking, Paint};
pub use mount::{Head, Mount};
pub use network::{Junction, JunctionId, LaneId, MarkingId, Network, ObjectId, Road, RoadId, SectionId, SignalId};
pub use object::{Barrier, Look, MapObject, Stroke};
pub use parametric::{Band, Extent, ParametricLanes};
pub use part::{Fill, Finish, Model, Node, Part, Prop};
pub use polyline_lane::PolylineLane;
pub use reference_line::{Floor, ReferenceLine};
pub use route::{Route, Router};
pub use section::{Measure, SampledSurface, Section, Shape};
pub use signal::Signal;
pub use strips::{Strip, Strips};
pub use traffic::{
    Control, ControlKind, ControlledLane, Controls, Crosswalk, LaneRules, Participant, Participants, Priority,
    RoadClass, RuleSource, Ruling, SignCode, SignKind, SignStyle, SpeedLimit, SpeedOrder, SpeedRule, SpeedScope,
    SpeedSign, StopLine,
};
