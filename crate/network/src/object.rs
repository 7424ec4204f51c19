use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{
    Barrier, Details, LaneKind, Model, Part, Prop, RoadId, Stroke,
    snapshot::{self, Phrase},
};

/// The kind of element within which an object's id is unique.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum ObjectKind {
    /// This is the head of a light, which the file writes as one element with its signal.
    Light,
    /// This is the head of a sign, which the file writes as one element with its signal.
    Sign,
    Controller,
    StopLine,
    /// This is a surface that the file puts together from other elements.
    Area,
    /// Nothing depends on this kind but the object's name.
    Other(#[serde(with = "snapshot::phrase")] Phrase),
    /// This lies across the road and is drawn as a line, as a speed bump is, but is no marking.
    Obstacle(#[serde(with = "snapshot::phrase")] Phrase),
}

impl ObjectKind {
    /// An object's public name starts with this and a colon.
    pub fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Sign => "sign",
            Self::Controller => "controller",
            Self::StopLine => "stopline",
            Self::Area => "area",
            Self::Other(name) | Self::Obstacle(name) => name,
        }
    }

    pub fn is_signal_head(self) -> bool {
        matches!(self, Self::Light | Self::Sign)
    }
}

/// A thing beside or on the lanes that has points of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MapObject {
    pub kind: ObjectKind,
    pub id: String,
    pub type_name: String,
    /// The lines are a point, a line, or closed rings of which the first is the outline. None is empty.
    pub lines: Vec<Vec<DVec3>>,
    pub look: Look,
    /// This is the road that the file gives it to.
    pub road: Option<RoadId>,
    pub details: Details,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Look {
    /// The object is shown only when it is selected.
    Unseen,
    Paint(Vec<Stroke>),
    Barrier(Barrier),
    Surface(LaneKind),
    /// This and the next have one point, their origin.
    Object(Vec<Part>),
    Signal(Vec<Part>),
}

impl MapObject {
    pub fn parts(&self) -> &[Part] {
        match &self.look {
            Look::Object(parts) | Look::Signal(parts) => parts,
            _ => &[],
        }
    }

    /// Gives the head of a light or a sign.
    pub fn head(&self) -> Option<&Prop> {
        match self.parts().first()? {
            Part::Prop(head @ Prop { model: Model::Light { .. } | Model::Sign(_), .. }) => Some(head),
            _ => None,
        }
    }

    /// Tells whether its head hangs at the usual height, because the file gives it none.
    pub fn is_raised(&self) -> bool {
        self.head().is_some_and(|head| self.lines.iter().flatten().all(|point| head.position.z - point.z > 1.0))
    }

    pub fn is_seen(&self) -> bool {
        !matches!(self.look, Look::Unseen)
    }

    /// Gives points whose bounds hold it.
    pub fn hull(&self) -> impl Iterator<Item = DVec3> {
        self.lines.iter().flatten().copied().chain(self.parts().iter().flat_map(Part::hull))
    }

    /// Gives a point to look at.
    pub fn middle(&self) -> DVec3 {
        let line = &self.lines[0];
        match self.parts().first() {
            Some(Part::Prop(prop)) => prop.middle(),
            _ => line[line.len() / 2].midpoint(line[(line.len() - 1) / 2]),
        }
    }
}
