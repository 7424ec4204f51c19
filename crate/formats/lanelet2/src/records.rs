//! Reads the XML into records that do not know one another yet.

use glam::DVec2;
use roadlens_source::{Findings, MAX_COORDINATE, RawElement, ReadError, Span, XmlPiece, parse_number, read_records};
use serde::{Deserialize, Serialize};

use crate::{model::Node, rules, tags::Tags};

const MAX_HEIGHT: f64 = 1e5;

/// An id that is looked up once the whole file has been read.
#[derive(Serialize, Deserialize)]
pub struct Reference<'a> {
    pub id: &'a str,
    pub span: Span,
}

/// A child of the root. Its id is empty if it has none.
#[derive(Serialize, Deserialize)]
pub enum Record<'a> {
    Node(#[serde(borrow)] Node<'a>),
    Way {
        id: &'a str,
        nodes: Vec<Reference<'a>>,
        tags: Tags<'a>,
        span: Span,
    },
    /// Each member has its type and its role.
    Relation {
        id: &'a str,
        members: Vec<([&'a str; 2], Reference<'a>)>,
        tags: Tags<'a>,
        span: Span,
    },
    Other(Span),
}

impl Record<'_> {
    fn shift(&mut self, bytes: i64) {
        let shift = |span: &mut Span| *span = span.shifted(bytes);
        match self {
            Self::Node(Node { span, .. }) | Self::Other(span) => shift(span),
            Self::Way { nodes, span, .. } => nodes.iter_mut().map(|node| &mut node.span).chain([span]).for_each(shift),
            Self::Relation { members, span, .. } => {
                members.iter_mut().map(|(_, member)| &mut member.span).chain([span]).for_each(shift);
            }
        }
    }
}

/// The records of a piece of the file. They are packed, so that the model can borrow its strings without the text.
#[derive(Serialize, Deserialize)]
pub struct PackedRecords {
    pub root: Span,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    /// The text has moved by this many bytes since the records were packed.
    shift: i64,
}

impl PackedRecords {
    /// `progress` is told the fraction of the text that has been read.
    pub fn read(piece: &XmlPiece, findings: &Findings, progress: &dyn Fn(f64)) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        let root = read_records(piece, |element| {
            progress(f64::from(element.span().end) / piece.source().byte_count() as f64);
            if !element.text("action").is_some_and(|action| action.eq_ignore_ascii_case("delete")) {
                postcard::to_io(&read_record(element, findings), &mut bytes).expect("any record can be written");
            }
        })?;
        bytes.shrink_to_fit();
        Ok(Self { root, bytes, shift: 0 })
    }

    pub fn shifted(&self, bytes: i64) -> Self {
        Self { root: self.root, bytes: self.bytes.clone(), shift: self.shift + bytes }
    }

    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let mut rest = &self.bytes[..];
        std::iter::from_fn(move || {
            let mut record: Record;
            (record, rest) = postcard::take_from_bytes(rest).ok()?;
            record.shift(self.shift);
            Some(record)
        })
    }
}

fn read_record<'a>(element: RawElement<'_, 'a>, findings: &Findings) -> Record<'a> {
    let (id, span) = (element.text("id").unwrap_or_default(), element.span());
    let reference = |tag: RawElement<'_, 'a>| Reference { id: tag.text("ref").unwrap_or_default(), span: tag.span() };
    if element.is("node") {
        Record::Node(read_node(id, element, findings))
    } else if element.is("way") {
        Record::Way { id, nodes: element.children("nd").map(reference).collect(), tags: Tags::read(element), span }
    } else if element.is("relation") {
        let member =
            |tag: RawElement<'_, 'a>| (["type", "role"].map(|name| tag.text(name).unwrap_or_default()), reference(tag));
        Record::Relation {
            id,
            members: element.children("member").map(member).collect(),
            tags: Tags::read(element),
            span,
        }
    } else {
        Record::Other(span)
    }
}

fn read_node<'a>(id: &'a str, record: RawElement<'_, 'a>, findings: &Findings) -> Node<'a> {
    let tags = Tags::read(record);
    let within = |name: &str, text: Option<&str>, limit: f64| {
        let text = text.filter(|_| !id.is_empty())?;
        let number = parse_number(text).filter(|number| number.abs() <= limit);
        if number.is_none() {
            let message = format!("node {id} has {name}=\"{text}\", not a number within ±{limit}");
            findings.error(record.span(), rules::NOT_A_NUMBER, message);
        } else if text.contains(',') {
            let message = format!("node {id} has a decimal comma in {name}=\"{text}\", read as a point");
            findings.warning(record.span(), rules::DECIMAL_COMMA, message);
        }
        number
    };
    let [longitude, latitude] =
        [("lon", 180.0), ("lat", 90.0)].map(|(name, limit)| within(name, record.text(name), limit));
    let [x, y] = ["local_x", "local_y"].map(|key| within(key, tags.text(key), MAX_COORDINATE));
    let height = within("ele", tags.text("ele"), MAX_HEIGHT);
    let (geographic, local) = (longitude.zip(latitude).map(DVec2::from), x.zip(y).map(DVec2::from));
    Node { id, geographic, local, height, tags, span: record.span() }
}
