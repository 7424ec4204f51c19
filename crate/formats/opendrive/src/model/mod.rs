//! The contents of the file, in the file's own terms. Every s is measured from the road's start.

mod junction;
mod pieces;
mod regulation;
mod roadside;
mod signal;

use std::sync::Arc;

use roadlens_geometry::{Cubic, Piecewise, Pose, Station};
use roadlens_network::{Band, End, LaneKind, Paint, Participants, ReferenceLine, Ruling, SpeedLimit};
use roadlens_source::{NameCounts, Span};
use serde::{Deserialize, Serialize};

pub use self::{junction::*, regulation::*, roadside::*, signal::*};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Map {
    pub name: String,
    pub revision: Option<String>,
    /// This is the text of its `<geoReference>`, usable or not.
    pub definition: Option<String>,
    pub text: Contents,
    /// These counts include unusable elements.
    pub lane_count: usize,
    pub signal_count: usize,
    pub object_count: usize,
    pub undrawn: NameCounts,
    pub offers_temporary_lanes: bool,
    pub(crate) regulations: Regulations,
    pub(crate) roads: Vec<Road>,
    pub(crate) junctions: Vec<Junction>,
    pub(crate) controllers: Vec<Controller>,
    pub(crate) platforms: Vec<Platform>,
}

impl Map {
    pub fn counts(&self) -> Vec<(&'static str, usize)> {
        let [roads, junctions] = [&self.text.roads, &self.text.junctions].map(Vec::len);
        vec![("roads", roads), ("junctions", junctions), ("signals", self.signal_count), ("objects", self.object_count)]
    }
}

/// The spans of elements, usable or not, from which they can be read again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Contents {
    pub root: Span,
    pub header: Option<Span>,
    pub offset: Option<Span>,
    pub(crate) georeference: Option<Span>,
    /// Some writers put the `<geoReference>` beside the header.
    pub(crate) stray_georeference: Option<Span>,
    pub(crate) roads: Vec<Span>,
    pub(crate) junctions: Vec<Span>,
    /// These are the other children of the root, but for the header.
    pub(crate) others: Vec<Span>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Road {
    pub id: String,
    pub name: String,
    pub junction: Option<String>,
    pub length: f64,
    /// This is `None` if the road has no `rule`.
    pub keeps_left: Option<bool>,
    /// The order is predecessor, successor.
    pub links: [Option<RoadLink>; 2],
    /// Each type is in lower case, and is paired with its span.
    pub types: Piecewise<(String, Span)>,
    pub speed_limits: Piecewise<Option<Ruling<SpeedLimit>>>,
    pub reference_line: Arc<ReferenceLine>,
    /// Each curve of the reference line has its span here.
    pub geometries: Vec<Span>,
    /// The sections are in order of s.
    pub sections: Vec<Section>,
    pub signals: Vec<Signal>,
    pub roadside: Roadside,
    /// This is the same road with its temporary lanes in place of the permanent ones, if they were asked for.
    pub temporary: Option<Box<Road>>,
    pub is_temporary: bool,
    pub span: Span,
}

impl Road {
    /// Returns the pose of the reference line at an end.
    pub fn end_pose(&self, end: End) -> Pose {
        let range = [0.0, self.length];
        self.reference_line.pose(Station::within(range[end as usize], range))
    }

    /// Returns the index of the lane section in force at an s. The first section also covers any smaller s.
    pub fn section_at(&self, s: f64) -> usize {
        self.sections.partition_point(|section| section.s <= s).saturating_sub(1)
    }

    /// Returns the ends that are linked to a junction.
    pub fn ends_at(&self, junction: &str) -> impl Iterator<Item = End> {
        let leads_there = move |link: &RoadLink| link.is_junction && link.id == junction;
        End::BOTH.into_iter().filter(move |end| self.links[*end as usize].as_ref().is_some_and(leads_there))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoadLink {
    pub id: String,
    pub is_junction: bool,
    pub contact: Option<End>,
    /// This replaces the contact point where a road joins the middle of another.
    pub contact_s: Option<f64>,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Section {
    /// Sections are numbered in order of s. A gap between temporary sections has the number of the one before it.
    pub number: usize,
    pub s: f64,
    /// The order is right, left, each innermost lane first. A side is `None` if a one-sided section leaves it as it
    /// was.
    pub sides: [Option<Vec<Lane>>; 2],
    pub centre_marks: Piecewise<RoadMark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Standard,
    Reversed,
    Both,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lane {
    pub id: i32,
    pub type_name: String,
    pub kind: LaneKind,
    /// The lane's type admits these participants.
    pub users: Participants,
    pub access: Piecewise<Ruling<Participants>>,
    /// This is `None` if the lane states no direction.
    pub direction: Option<Ruling<Direction>>,
    pub band: Arc<Band>,
    /// The order is predecessors, successors.
    pub links: [Vec<(i32, Span)>; 2],
    /// Links from or to a temporary lane are kept here, and not in `links`.
    pub layer_links: Vec<LayerLink>,
    pub marks: Piecewise<RoadMark>,
    pub speed_limits: Piecewise<Option<Ruling<SpeedLimit>>>,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LayerLink {
    pub end: End,
    pub id: i32,
    /// This is `None` if the file does not say.
    pub is_to_temporary: Option<bool>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoadMark {
    pub lines: Vec<MarkLine>,
    pub sway: Option<Arc<Piecewise<Cubic>>>,
    /// This says whether it may be crossed to the right, and to the left.
    pub crossable: [bool; 2],
    /// A solid line faces that side, and may be crossed only because `laneChange` is left out.
    pub is_crossable_by_omission: [bool; 2],
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MarkLine {
    /// The offset counts from the mark's start.
    pub s_offset: f64,
    /// This is `None` for a line that lasts as long as its mark.
    pub length: Option<f64>,
    pub t_offset: f64,
    pub width: f64,
    pub paint: Paint,
    /// The order is dash, gap.
    pub pattern: Option<[f64; 2]>,
}
