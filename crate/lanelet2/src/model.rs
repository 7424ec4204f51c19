//! What the file says, in the file's own terms. Ids stay text, so none is too large.

use glam::DVec2;
use roadlens_source::Span;

use crate::tags::Tags;

pub struct Map<'a> {
    /// Elements in the file, usable or not, less deleted ones.
    pub counts: Vec<(&'static str, usize)>,
    /// The definition in a `<geoReference>`.
    pub projection: Option<(String, Span)>,
    /// The elements whose attributes describe the file.
    pub header: Vec<Span>,
    pub(crate) nodes: Vec<Node<'a>>,
    pub(crate) ways: Vec<Way<'a>>,
    pub(crate) relations: Vec<Relation<'a>>,
}

pub struct Node<'a> {
    pub id: &'a str,
    /// Longitude and latitude.
    pub geographic: Option<DVec2>,
    pub local: Option<DVec2>,
    pub height: Option<f64>,
    pub tags: Tags<'a>,
    pub span: Span,
}

pub struct Way<'a> {
    pub id: &'a str,
    /// Indices into the map's nodes.
    pub nodes: Vec<usize>,
    pub tags: Tags<'a>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RelationKind {
    Lanelet,
    Area,
    Rule,
    Other,
}

pub struct Relation<'a> {
    pub id: &'a str,
    pub kind: RelationKind,
    /// Each with its role.
    pub members: Vec<(&'a str, Member)>,
    pub tags: Tags<'a>,
    pub span: Span,
}

/// An index into one of the map's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    Node(usize),
    Way(usize),
    Relation(usize),
}

impl Way<'_> {
    pub fn is_polygon(&self) -> bool {
        self.tags.flag("area") == Some(true)
    }
}

impl Relation<'_> {
    pub fn ways(&self, role: &str) -> impl Iterator<Item = usize> {
        self.members.iter().filter_map(move |(own, member)| match member {
            Member::Way(way) if own.eq_ignore_ascii_case(role) => Some(*way),
            _ => None,
        })
    }

    pub fn relations(&self) -> impl Iterator<Item = usize> {
        self.members
            .iter()
            .filter_map(|(_, member)| if let Member::Relation(index) = member { Some(*index) } else { None })
    }
}
