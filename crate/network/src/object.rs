use glam::DVec3;

use crate::{Details, LaneKind, Model, Paint, Part, Prop, RoadId};

/// A thing beside or on the lanes that has points of its own.
#[derive(Clone, Debug)]
pub struct MapObject {
    /// The kind of element within which its id is unique.
    pub namespace: &'static str,
    pub id: String,
    pub type_name: String,
    /// A point, a line, or closed rings of which the first is the outline. None is empty.
    pub lines: Vec<Vec<DVec3>>,
    pub look: Look,
    /// The road that the file gives it to.
    pub road: Option<RoadId>,
    pub details: Details,
}

#[derive(Clone, Debug)]
pub enum Look {
    /// Shown only when it is selected.
    Unseen,
    Paint(Vec<Stroke>),
    Barrier(Barrier),
    Surface(LaneKind),
    /// This and the next have one point, their origin.
    Object(Vec<Part>),
    Signal(Vec<Part>),
}

/// One painted line along a map object.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    /// Positive to the left.
    pub offset: f64,
    pub width: f64,
    pub paint: Paint,
    /// Dash and gap.
    pub pattern: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barrier {
    LowKerb,
    Kerb,
    GuardRail,
    Fence,
    Wall,
    /// Of concrete, and wider at its foot.
    Jersey,
    Hedge,
    Platform,
    Rail,
    /// Over a road, and see-through.
    Roof,
}

impl Stroke {
    pub fn solid(width: f64, paint: Paint) -> Self {
        Self { offset: 0.0, width, paint, pattern: None }
    }
}

impl Barrier {
    /// Width and height, where the file gives none.
    pub fn usual_size(self) -> [f64; 2] {
        match self {
            Self::LowKerb => [0.16, 0.04],
            Self::Kerb => [0.18, 0.13],
            Self::GuardRail => [0.12, 0.75],
            Self::Fence => [0.05, 1.15],
            Self::Wall => [0.25, 1.8],
            Self::Jersey => [0.6, 0.85],
            Self::Hedge => [0.8, 1.2],
            Self::Platform => [3.0, 0.35],
            Self::Rail => [0.07, 0.07],
            Self::Roof => [8.0, 0.3],
        }
    }
}

impl MapObject {
    pub fn parts(&self) -> &[Part] {
        match &self.look {
            Look::Object(parts) | Look::Signal(parts) => parts,
            _ => &[],
        }
    }

    /// Of a light or a sign.
    pub fn head(&self) -> Option<&Prop> {
        match self.parts().first()? {
            Part::Prop(head @ Prop { model: Model::Light { .. } | Model::Sign(_), .. }) => Some(head),
            _ => None,
        }
    }

    pub fn is_seen(&self) -> bool {
        !matches!(self.look, Look::Unseen)
    }

    /// Points whose bounds hold it.
    pub fn hull(&self) -> impl Iterator<Item = DVec3> {
        self.lines.iter().flatten().copied().chain(self.parts().iter().flat_map(Part::hull))
    }

    /// A point to look at.
    pub fn middle(&self) -> DVec3 {
        let line = &self.lines[0];
        match self.parts().first() {
            Some(Part::Prop(prop)) => prop.middle(),
            _ => line[line.len() / 2].midpoint(line[(line.len() - 1) / 2]),
        }
    }
}
