use crate::{Details, DirectedLane, JunctionId, LaneId, LaneRules, Participants, RoadId, SectionId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum End {
    Start,
    End,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::Start, Self::End];

    pub fn opposite(self) -> Self {
        if self == Self::Start { Self::End } else { Self::Start }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Right,
    Left,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    pub fn opposite(self) -> Self {
        if self == Self::Right { Self::Left } else { Self::Right }
    }

    /// The sign of t on this side.
    pub fn sign(self) -> f64 {
        if self == Self::Right { -1.0 } else { 1.0 }
    }

    /// Where this edge lies across a lane.
    pub fn across(self) -> f64 {
        if self == Self::Right { 0.0 } else { 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LaneEnd {
    pub lane: LaneId,
    pub end: End,
}

/// What a lane looks like; its rules say who may use it. Where lanes overlap, earlier kinds cover later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LaneKind {
    Driving,
    Transit,
    Biking,
    Parking,
    Restricted,
    Shoulder,
    Crosswalk,
    Sidewalk,
    Kerb,
    Median,
    Border,
    Other,
}

#[derive(Clone, Debug)]
pub struct Lane {
    /// The public name, unique in the map.
    pub name: String,
    pub kind: LaneKind,
    /// The type as the file spells it.
    pub type_name: String,
    pub road: Option<RoadId>,
    pub junction: Option<JunctionId>,
    /// Where the lane lies, in order of s: sections, each with the lane's slot in it.
    pub parts: Vec<(SectionId, usize)>,
    pub range: [f64; 2],
    /// The end at which traffic enters.
    pub entry: End,
    /// Laid over the lanes that are there for good, as at road works.
    pub is_temporary: bool,
    /// The lane ends that each [`End`] is joined to.
    pub links: [Vec<LaneEnd>; 2],
    /// For traffic that enters at each [`End`], the lane on each of the driver's sides that the markings let it change to.
    pub changes: [[Option<DirectedLane>; 2]; 2],
    pub rules: LaneRules,
    pub details: Details,
}

impl Lane {
    /// One way with rising s, and as yet without a place or links.
    pub fn new(name: String, kind: LaneKind, type_name: String, users: Participants, details: Details) -> Self {
        Self {
            name,
            kind,
            type_name,
            road: None,
            junction: None,
            parts: Vec::new(),
            range: [0.0; 2],
            entry: End::Start,
            is_temporary: false,
            links: Default::default(),
            changes: Default::default(),
            rules: LaneRules::open_to(users),
            details,
        }
    }

    pub fn has_rails(&self) -> bool {
        ["rail", "tram"].iter().any(|name| self.type_name.eq_ignore_ascii_case(name))
    }

    /// In s.
    pub fn length(&self) -> f64 {
        self.range[1] - self.range[0]
    }

    /// Its id within its section.
    pub fn label(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub fn middle(&self) -> f64 {
        self.range[0].midpoint(self.range[1])
    }
}
