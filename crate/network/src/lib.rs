//! The lane network that every map format lowers into. Internal: not a public interface.
//!
//! "Left", "right", "start" and "end" go by rising s, whichever way traffic runs. [`DirectedLane`] has the driver's view.

mod beside;
mod branch;
mod check;
mod details;
mod directed_lane;
mod drape;
mod edges;
mod face;
mod floor;
mod heights;
mod ids;
mod index;
mod indexed;
mod item;
mod item_lines;
mod lane;
mod lane_end;
mod layout;
mod links;
mod lookup;
mod lookup_keys;
mod marking;
mod mount;
mod moved;
mod movements;
mod network;
mod object;
mod overlaps;
mod parametric;
mod part;
mod partition;
mod polyline_lane;
mod reference_line;
mod rim;
mod road;
mod route;
mod rule_sources;
pub mod rules;
mod section;
mod signal;
mod snapshot;
mod speed_signs;
mod strips;
mod stroke;
mod surface;
mod table;
mod traffic;

pub use beside::{Abreast, Quad};
pub use details::Details;
pub use face::{Face, Inscription};
pub use floor::{ElevationGrid, Floor, GridTransition};
pub use ids::{Item, JunctionId, LaneId, MarkingId, ObjectId, RoadId, SectionId, SignalId};
pub use index::{Hit, LaneIndex};
pub use indexed::{IndexedNetwork, NameError, StoredIndexes};
pub use lane::{Lane, LaneKind, LaneNumber, Rails};
pub use lane_end::{Branch, DirectedLane, End, LaneEnd, MAX_LINKS, Side, Transition};
pub use layout::{
    Bound, DirectedRun, LaneLosses, Layout, LinkedLayout, Painted, Run, RunBound, RunPart, RunRules, StopPosition,
};
pub use marking::{Dashes, Marking, Paint};
pub use mount::{Head, Mount};
pub use network::Network;
pub use object::{Look, MapObject, ObjectKind};
pub use parametric::{Band, Extent, ParametricLanes};
pub use part::{Fill, Finish, Model, Node, Part, Prop};
pub use partition::Partition;
pub use polyline_lane::PolylineLane;
pub use reference_line::ReferenceLine;
pub use road::{Junction, Road};
pub use route::{Route, Router};
pub use section::{Section, Shape};
pub use signal::{Signal, SignalKind};
pub use snapshot::{
    SnapshotError, decode_snapshot, encode_snapshot, read_snapshot,
    shards::{ShardStore, read_sharded, write_sharded},
    write_snapshot,
};
pub use speed_signs::{SpeedOrder, SpeedSign};
pub use strips::{Strip, Strips};
pub use stroke::{Barrier, Stroke};
pub use surface::{Measure, SampledSurface};
pub use table::{Deferred, Table};
pub use traffic::{
    Control, ControlKind, ControlledLane, Controls, Crosswalk, KILOMETRES_PER_HOUR, LaneRules, MILES_PER_HOUR,
    Participant, Participants, Priority, RoadClass, RuleSource, Ruling, SignCode, SignKind, SignStyle, SpeedLimit,
    SpeedRule, SpeedScope, StopLine,
};
