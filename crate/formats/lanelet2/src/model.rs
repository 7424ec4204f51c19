//! The contents of the file, in the file's own terms. Ids stay text, so none is too large.

use glam::DVec2;
use roadlens_source::Span;
use serde::{Deserialize, Serialize};

use crate::{source_frame::NamedFrame, tags::Tags};

#[derive(Default)]
pub struct Map<'a> {
    /// The counts include unusable elements, but not deleted ones.
    pub counts: Vec<(&'static str, usize)>,
    /// This is the definition in a `<geoReference>`.
    pub projection: Option<(String, Span)>,
    pub(crate) source_frame: Option<NamedFrame>,
    pub(crate) local_frame: Option<NamedFrame>,
    /// This is the text of a projector file, where the map holds one.
    pub(crate) projector_info: Option<(String, Span)>,
    /// The attributes of these elements describe the file. The root comes first.
    pub header: Vec<Span>,
    /// These are the children of the root other than nodes, ways and relations.
    pub(crate) others: Vec<Span>,
    pub(crate) nodes: Vec<Node<'a>>,
    pub(crate) ways: Vec<Way<'a>>,
    pub(crate) relations: Vec<Relation<'a>>,
}

#[derive(Serialize, Deserialize)]
pub struct Node<'a> {
    pub id: &'a str,
    /// The order is longitude, latitude.
    pub geographic: Option<DVec2>,
    pub local: Option<DVec2>,
    pub height: Option<f64>,
    #[serde(borrow)]
    pub tags: Tags<'a>,
    pub span: Span,
}

pub struct Way<'a> {
    pub id: &'a str,
    /// These are indices into the map's nodes.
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
    /// Each member is paired with its role.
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

impl<'a> Map<'a> {
    /// Returns the subtype of the first way that a regulatory element refers to, or without one its `sign_type`.
    pub(crate) fn sign_type(&self, rule: &Relation<'a>) -> Option<&'a str> {
        rule.ways("refers").next().map_or(rule.tags.text("sign_type"), |way| self.ways[way].tags.text("subtype"))
    }

    /// Returns the element whose text holds a span.
    pub(crate) fn element_at(&self, inner: Span) -> Option<Member> {
        fn find<T>(elements: &[T], span: impl Fn(&T) -> Span, inner: Span) -> Option<usize> {
            let index = elements.partition_point(|element| span(element).start <= inner.start).checked_sub(1)?;
            span(&elements[index]).holds(inner).then_some(index)
        }
        (find(&self.nodes, |node| node.span, inner).map(Member::Node))
            .or(find(&self.ways, |way| way.span, inner).map(Member::Way))
            .or(find(&self.relations, |relation| relation.span, inner).map(Member::Relation))
    }

    /// Returns the spans of the elements in which a cut-out records the whole map's frame.
    pub(crate) fn whole_frame_spans(&self) -> impl Iterator<Item = Span> {
        self.local_frame.iter().map(|frame| frame.span).chain(self.projector_info.iter().map(|(_, span)| *span))
    }

    pub(crate) fn span(&self, member: Member) -> Span {
        match member {
            Member::Node(index) => self.nodes[index].span,
            Member::Way(index) => self.ways[index].span,
            Member::Relation(index) => self.relations[index].span,
        }
    }
}

impl<'a> Node<'a> {
    pub fn mgrs_square(&self) -> Option<&'a str> {
        Some(self.tags.text("mgrs_code")?.trim_end_matches(|character: char| !character.is_ascii_alphabetic()))
    }
}

impl Way<'_> {
    pub fn is_polygon(&self) -> bool {
        self.tags.flag("area") == Some(true)
    }
}

impl Relation<'_> {
    /// Returns whether it is a rule for the lanelets among its members, which need not name it back.
    pub fn names_its_lanelets(&self) -> bool {
        let subtypes = ["right_of_way", "all_way_stop", "digital_speed_limit"];
        self.kind == RelationKind::Rule && subtypes.iter().any(|subtype| self.tags.is("subtype", subtype))
    }

    /// Returns the members whose role matches exactly, in letter case too.
    pub fn in_role(&self, role: &str) -> impl Iterator<Item = Member> {
        self.members.iter().filter(move |(own, _)| *own == role).map(|(_, member)| *member)
    }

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
