//! An Apollo map in its own terms, which its three encodings share.

use std::collections::HashMap;

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{End, Side};
use roadlens_source::{Findings, MAX_LANES, NameCounts, ReadError, Span, over_limit};

use crate::rules;

/// Each object of an overlap is paired with each other. Real ones have two.
const MAX_OVERLAPPING: usize = 200;

/// Boundaries with less than this many square metres between them coincide.
const NO_AREA: f64 = 1e-3;

/// Ids are unique within a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Lane,
    Junction,
    Signal,
    StopSign,
    Yield,
    Crosswalk,
    ClearArea,
    SpeedBump,
    ParkingSpace,
    PncJunction,
    Rsu,
    Area,
    BarrierGate,
    /// Only the dialect gives a stop line an id.
    StopLine,
    Road,
    Overlap,
}

impl Kind {
    /// Each has the name of its field in the map.
    pub const NAMED: [(Self, &str); 16] = [
        (Self::Lane, "lane"),
        (Self::Junction, "junction"),
        (Self::Signal, "signal"),
        (Self::StopSign, "stop_sign"),
        (Self::Yield, "yield"),
        (Self::Crosswalk, "crosswalk"),
        (Self::ClearArea, "clear_area"),
        (Self::SpeedBump, "speed_bump"),
        (Self::ParkingSpace, "parking_space"),
        (Self::PncJunction, "pnc_junction"),
        (Self::Rsu, "rsu"),
        (Self::Area, "ad_area"),
        (Self::BarrierGate, "barrier_gate"),
        (Self::StopLine, "stopline"),
        (Self::Road, "road"),
        (Self::Overlap, "overlap"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(_, own)| *own == name).map(|(kind, _)| *kind)
    }

    pub fn stops_traffic(self) -> bool {
        matches!(self, Self::Signal | Self::StopSign | Self::Yield)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The target is a predecessor at the start, or a successor at the end.
    Link(End),
    Neighbour {
        side: Side,
        is_forward: bool,
    },
    /// The target is the same piece of road, taken the other way.
    SelfReverse,
    /// The target is the junction that a lane or road is in.
    Junction,
    /// The target is an overlap. In the dialect it is the other element itself.
    Overlap,
    /// The target is an object of an overlap, a lane of a road, a part of a passage, or a signal's stop line.
    Member,
}

pub struct Reference {
    pub role: Role,
    /// The file says that the target is of this kind.
    pub kind: Option<Kind>,
    pub id: String,
    pub span: Span,
    /// An overlap covers this range of s on its lane.
    pub range: Option<[f64; 2]>,
    /// This is an index into the elements.
    pub target: Option<usize>,
}

impl Reference {
    pub fn new(role: Role, kind: Option<Kind>, id: String, span: Span) -> Self {
        Self { role, kind, id, span, range: None, target: None }
    }
}

/// One line of a boundary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Unknown,
    Kerb,
    Painted { is_yellow: bool, is_dotted: bool },
}

#[derive(Clone, Default)]
pub struct Boundary {
    pub points: Vec<DVec3>,
    /// A virtual boundary cannot be seen on the road.
    pub is_virtual: bool,
    /// Each set of lines holds from a distance along the boundary.
    pub lines: Vec<(f64, Vec<Line>)>,
    pub span: Span,
}

impl Boundary {
    pub fn reverse(&mut self) {
        let mut end = polyline::length(&self.points);
        let length = end;
        self.points.reverse();
        self.lines.reverse();
        for (s, lines) in &mut self.lines {
            (*s, end) = (length - end, *s);
            lines.reverse();
        }
    }

    /// Tells whether the right one of two that run the same way lies on the left.
    pub fn are_swapped([right, left]: &[Self; 2]) -> bool {
        let ring: Vec<_> = right.points.iter().chain(left.points.iter().rev()).copied().collect();
        polyline::area(&ring) < -NO_AREA
    }
}

#[derive(Default)]
pub struct Lane {
    /// Traffic runs in the order of these points.
    pub centre: Vec<DVec3>,
    /// There is one for each [`Side`].
    pub boundaries: [Boundary; 2],
    /// These are the first sampled distances from the centre to each [`Side`].
    pub half_widths: [Option<f64>; 2],
    pub length: Option<f64>,
    /// The limit is in m/s.
    pub speed_limit: Option<f64>,
    pub is_two_way: bool,
}

pub struct Element {
    pub kind: Kind,
    pub id: String,
    pub span: Span,
    /// The type is spelt as in the file. It may be empty.
    pub type_name: String,
    pub tags: Vec<(String, String)>,
    pub references: Vec<Reference>,
    pub polygon: Vec<DVec3>,
    /// These are its stop lines, the lines of a speed bump, or the edges of a road in pairs.
    pub curves: Vec<Vec<DVec3>>,
    pub lamps: Vec<DVec3>,
    pub lane: Option<Box<Lane>>,
}

impl Element {
    pub fn new(kind: Kind, id: String, span: Span) -> Self {
        let (type_name, tags, references, polygon, curves, lamps) = Default::default();
        Self { kind, id, span, type_name, tags, references, polygon, curves, lamps, lane: None }
    }

    /// Gives the indices of the elements that it names in a role.
    pub fn targets(&self, role: Role) -> impl Iterator<Item = usize> {
        self.references.iter().filter(move |it| it.role == role).filter_map(|it| it.target)
    }

    /// A message calls it so.
    pub fn title(&self) -> String {
        format!("{} {}", self.kind.name(), self.id)
    }
}

#[derive(Default)]
pub struct Map {
    pub header: Option<Span>,
    pub header_tags: Vec<(String, String)>,
    /// This is the PROJ string of the coordinates.
    pub projection: Option<String>,
    /// Only the dialect has the start tag of a root element.
    pub root: Option<Span>,
    /// They are in file order. In the dialect, a road comes before what it holds.
    pub elements: Vec<Element>,
    pub unread: NameCounts,
}

impl Map {
    /// Leaves out the elements whose id is taken, and finds the target of each reference.
    pub fn resolve(mut self, findings: &Findings) -> Result<Self, ReadError> {
        if self.count(Kind::Lane) > MAX_LANES {
            return Err(over_limit(MAX_LANES, "lanes"));
        }
        let mut indices = HashMap::new();
        for element in std::mem::take(&mut self.elements) {
            let index = *indices.entry((element.kind, element.id.clone())).or_insert(self.elements.len());
            match self.elements.get_mut(index) {
                None => self.elements.push(element),
                // RoadRunner repeats a light in each road that it governs, with that road's stop line.
                Some(first) if self.root.is_some() && !first.polygon.is_empty() && first.polygon == element.polygon => {
                    let span = Span { end: first.span.start, ..first.span };
                    first.references.extend(element.references.into_iter().map(|it| Reference { span, ..it }));
                }
                Some(_) => {
                    let message = format!("there is another {} before this one, which is left out", element.title());
                    findings.error(element.span, rules::REPEATED_ID, message);
                }
            }
        }
        for element in &mut self.elements {
            let (title, is_overlap) = (element.title(), element.kind == Kind::Overlap);
            if is_overlap && element.references.len() > MAX_OVERLAPPING {
                let message = format!("{title} has over {MAX_OVERLAPPING} objects; the rest are left out");
                findings.error(element.references[MAX_OVERLAPPING].span, rules::LIMIT, message);
                element.references.truncate(MAX_OVERLAPPING);
            }
            for reference in &mut element.references {
                let mut key = (Kind::Lane, reference.id.clone());
                // Apollo finds the objects of an overlap by their ids alone.
                let others = Kind::NAMED[..Kind::Road as usize].iter().map(|(kind, _)| *kind);
                let others = others.filter(|kind| is_overlap || (reference.kind.is_none() && *kind != Kind::Lane));
                reference.target = reference.kind.into_iter().chain(others).find_map(|kind| {
                    key.0 = kind;
                    indices.get(&key).copied()
                });
                if reference.target.is_none() {
                    let kind = reference.kind.map_or("element", Kind::name);
                    let message = format!("{title} names {kind} {}, which is not in the map", reference.id);
                    findings.error(reference.span, rules::DANGLING, message);
                }
            }
        }
        Ok(self)
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.elements.iter().filter(|element| element.kind == kind).count()
    }

    /// Gives the elements that a lane overlaps, each with the range of s. As in Apollo, only the overlaps that the lane
    /// lists count.
    pub fn overlapped(&self, lane: usize) -> Vec<(usize, Option<[f64; 2]>)> {
        let mut found = Vec::new();
        for reference in self.elements[lane].references.iter().filter(|it| it.role == Role::Overlap) {
            match reference.target.map(|target| (target, &self.elements[target])) {
                Some((_, overlap @ Element { kind: Kind::Overlap, .. })) => {
                    let Some(own) = overlap.references.iter().find(|it| it.target == Some(lane)) else { continue };
                    found.extend(overlap.targets(Role::Member).filter(|it| *it != lane).map(|it| (it, own.range)));
                }
                Some((target, _)) => found.push((target, reference.range)),
                None => {}
            }
        }
        found
    }
}
