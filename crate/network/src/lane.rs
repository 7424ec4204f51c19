mod rules;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Details, DirectedLane, End, JunctionId, LaneEnd, LaneRules, ObjectId, Participants, RoadId, SectionId};

/// What a lane looks like; its rules say who may use it. Where lanes overlap, earlier kinds cover later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rails {
    /// These lanes are for trains, and lie on ballast.
    Railway,
    /// These rails are let into the street.
    Tram,
}

/// The numbers of a lane within its road. It is displayed as the lane's label, such as `-1` or `-1~2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaneNumber {
    /// The file's lane sections are counted from 0.
    pub section: usize,
    pub id: i32,
    /// This many earlier lanes of the section have the same id.
    pub repeats: u32,
    /// A temporary lane is laid over the permanent ones, as at road works.
    pub is_temporary: bool,
}

impl fmt::Display for LaneNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.id.fmt(formatter)?;
        if self.repeats > 0 {
            write!(formatter, "~{}", self.repeats + 1)?;
        }
        formatter.write_str(if self.is_temporary { "~temporary" } else { "" })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lane {
    /// This is the public name, unique in the map.
    pub name: String,
    pub kind: LaneKind,
    /// This is the type as the file spells it.
    pub type_name: String,
    pub road: Option<RoadId>,
    /// Only a lane of a road has a number.
    pub number: Option<LaneNumber>,
    pub junction: Option<JunctionId>,
    /// The lane lies in these sections, in order of s. Each comes with the lane's slot in it.
    pub parts: Vec<(SectionId, usize)>,
    pub range: [f64; 2],
    /// This is the end at which traffic enters.
    pub entry: End,
    pub rails: Option<Rails>,
    /// For each [`crate::Side`], these are the lines that bound it, in a format that has such.
    pub bounds: [Vec<ObjectId>; 2],
    /// These are the lane ends that each [`End`] is joined to.
    pub links: [Vec<LaneEnd>; 2],
    /// For traffic that enters at each [`End`], these are the lanes on the driver's sides that the markings let it
    /// change to.
    pub changes: [[Option<DirectedLane>; 2]; 2],
    pub rules: LaneRules,
    pub details: Details,
}

impl Lane {
    /// Makes a lane that runs one way with rising s, and has no place or links yet.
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
            rails: None,
            number: None,
            bounds: Default::default(),
            links: Default::default(),
            changes: Default::default(),
            rules: LaneRules::open_to(users),
            details,
        }
    }

    pub fn is_temporary(&self) -> bool {
        self.number.is_some_and(|number| number.is_temporary)
    }

    /// Gives the length in s.
    pub fn length(&self) -> f64 {
        self.range[1] - self.range[0]
    }

    /// The label tells a lane from the others of its section.
    pub fn label(&self) -> String {
        self.number.map_or_else(|| self.name.clone(), |number| number.to_string())
    }

    pub fn middle(&self) -> f64 {
        self.range[0].midpoint(self.range[1])
    }
}

impl LaneKind {
    /// Tells whether vehicles with a motor or on rails travel along it.
    pub fn is_carriageway(self) -> bool {
        self <= Self::Transit
    }
}
