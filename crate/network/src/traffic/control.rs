//! What tells traffic to stop or to give way.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Participant, Participants, RuleSource};
use crate::{DirectedLane, End, LaneId, ObjectId, SignalId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ControlKind {
    Light,
    Stop,
    GiveWay,
}

/// A lane under a [`Control`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ControlledLane {
    pub lane: LaneId,
    /// This is where the signal takes effect, if the file says.
    pub s: Option<f64>,
    /// This is the end at which the traffic that it faces enters, if the file says.
    pub entry: Option<End>,
}

impl From<LaneId> for ControlledLane {
    fn from(lane: LaneId) -> Self {
        Self { lane, s: None, entry: None }
    }
}

/// What one signal asks of some lanes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Control {
    pub signal: SignalId,
    pub control_kind: ControlKind,
    pub who: Participants,
    pub lanes: Vec<ControlledLane>,
    /// These are the stop lines that it names.
    pub lines: Vec<Vec<DVec3>>,
    /// These are its heads and controllers. Lights that share one change together.
    pub objects: Vec<ObjectId>,
}

impl Control {
    /// Gives the lanes on which it binds cars.
    pub fn car_lanes(&self) -> &[ControlledLane] {
        if self.who.contains(Participant::Car) { &self.lanes } else { &[] }
    }
}

/// Right of way that the map states between lanes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Priority {
    pub first: Vec<LaneId>,
    /// These lanes give way to the first.
    pub yielding: Vec<LaneId>,
    pub source: RuleSource,
}

/// A crosswalk that is only painted, and has no lane.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crosswalk {
    /// The outline does not repeat its first corner.
    pub outline: Vec<DVec3>,
    pub object: ObjectId,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Controls {
    pub controls: Vec<Control>,
    /// No signal names these lines, so they count for any signal near them.
    pub stop_lines: Vec<Vec<DVec3>>,
    pub priorities: Vec<Priority>,
    pub crosswalks: Vec<Crosswalk>,
}

/// Where a control stops the cars of one directed lane.
#[derive(Clone, Copy, Debug)]
pub struct StopLine {
    /// This is an index into the controls.
    pub control: usize,
    pub directed_lane: DirectedLane,
    /// This is the middle of the line, and a point a metre further on.
    pub line: [DVec3; 2],
}
