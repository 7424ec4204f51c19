//! What tells traffic to stop or to give way. Each format works it out from its signals, when a drive needs it.

use glam::DVec3;

use crate::{Course, Face, Fixture, FixtureId, LaneId, Model, Part, Prop, SignalId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Light,
    Stop,
    GiveWay,
}

/// What one signal asks of some lanes.
#[derive(Clone, Debug)]
pub struct Control {
    pub signal: SignalId,
    pub duty: Duty,
    /// Each with the s at which it stands, where the file gives one.
    pub lanes: Vec<(LaneId, Option<f64>)>,
    /// The stop lines that it names.
    pub lines: Vec<Vec<DVec3>>,
    /// Its heads and controllers. Lights that share one change together.
    pub fixtures: Vec<FixtureId>,
}

#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub controls: Vec<Control>,
    /// Those that no signal names, and that count for any signal near them.
    pub stop_lines: Vec<Vec<DVec3>>,
    /// The lanes that go first, and those that give way to them.
    pub priorities: Vec<[Vec<LaneId>; 2]>,
    /// The outlines of those that are only painted, and have no lane.
    pub crosswalks: Vec<Vec<DVec3>>,
}

/// Where a control stops the cars of one course.
#[derive(Clone, Copy, Debug)]
pub struct HaltingPlace {
    /// An index into the controls.
    pub control: usize,
    pub course: Course,
    /// The middle of the line, and a point a metre further on.
    pub line: [DVec3; 2],
}

impl Fixture {
    /// Of a light or a sign.
    pub fn head(&self) -> Option<&Prop> {
        match self.parts().first()? {
            Part::Prop(head @ Prop { model: Model::Light { .. } | Model::Sign(_), .. }) => Some(head),
            _ => None,
        }
    }

    /// What its head asks of drivers.
    pub fn duty(&self) -> Option<Duty> {
        match self.head()?.model {
            Model::Light { .. } => Some(Duty::Light),
            Model::Sign(Face::Stop { .. }) => Some(Duty::Stop),
            Model::Sign(Face::GiveWay(_)) => Some(Duty::GiveWay),
            _ => None,
        }
    }
}
