//! Reads the XML into the model. A reference that leads nowhere is reported and left out.

use std::collections::hash_map::Entry;

use glam::DVec2;
use roadlens_source::{
    Findings, MAX_COORDINATE, MAX_LANES, MAX_POINTS, RawElement, ReadError, Source, Span, content, over_limit,
    parse_number, read_records, unescaped,
};
use rustc_hash::FxHashMap;

use crate::{
    model::{Map, Member, Node, Relation, RelationKind, Way},
    rules,
    source_frame::{LOCAL_FRAME, NamedFrame, PROJECTOR_INFO, SOURCE_FRAME},
    tags::Tags,
};

const MAX_HEIGHT: f64 = 1e5;
/// Each node of a bound makes a cross-section of its lanelet, with a centre and an opposite edge.
const POINTS_PER_USE_OF_NODE: f64 = 6.0;
/// A map may have this many more than [`MAX_POINTS`] for each byte. Real ones have under 0.07.
const POINTS_PER_BYTE: f64 = 0.5;

/// The elements of one kind. Each kind has ids of its own.
struct ElementTable<'a, T> {
    kind: &'static str,
    elements: Vec<T>,
    indices: FxHashMap<&'a str, usize>,
    count: usize,
}

/// An id that is looked up once the whole file has been read.
struct Reference<'a> {
    id: &'a str,
    span: Span,
}

impl<'a> Reference<'a> {
    fn read(tag: RawElement<'_, 'a>) -> Self {
        Self { id: tag.text("ref").unwrap_or_default(), span: tag.span() }
    }
}

impl<'a, T> ElementTable<'a, T> {
    fn new(kind: &'static str) -> Self {
        Self { kind, elements: Vec::new(), indices: FxHashMap::default(), count: 0 }
    }

    /// Takes the element if it is of this kind.
    fn add_if_of_kind(&mut self, record: RawElement<'_, 'a>, findings: &Findings, read: impl FnOnce(&'a str) -> T) {
        if !record.is(self.kind) {
            return;
        }
        self.count += 1;
        let Some(id) = record.text("id") else {
            return findings.error(record.span(), rules::MISSING, format!("<{}> has no id and is left out", self.kind));
        };
        match self.indices.entry(id) {
            Entry::Occupied(_) => {
                findings.error(
                    record.span(),
                    rules::REPEATED_ID,
                    format!("{} id {id} is taken; this one is left out", self.kind),
                );
            }
            Entry::Vacant(entry) => {
                entry.insert(self.elements.len());
                self.elements.push(read(id));
            }
        }
    }

    fn resolve(&self, Reference { id, span }: &Reference, findings: &Findings) -> Option<usize> {
        let index = self.indices.get(id).copied();
        if index.is_none() {
            findings.error(
                *span,
                rules::DANGLING,
                format!("{} \"{id}\" is not in the file and is left out", self.kind),
            );
        }
        index
    }
}

/// `progress` is told the fraction of the text that has been read.
pub fn read<'a>(source: &'a Source, findings: &Findings, progress: &dyn Fn(f64)) -> Result<Map<'a>, ReadError> {
    let (mut nodes, mut ways, mut relations) =
        (ElementTable::new("node"), ElementTable::new("way"), ElementTable::new("relation"));
    let (mut way_nodes, mut members, mut projection, mut meta) = (Vec::new(), Vec::new(), None, None);
    let (mut others, mut source_frame, mut local_frame, mut projector_info) = (Vec::new(), None, None, None);
    let root = read_records(source, |record| {
        let span = record.span();
        progress(f64::from(span.end) / source.text().len() as f64);
        if record.text("action").is_some_and(|action| action.eq_ignore_ascii_case("delete")) {
            return;
        }
        nodes.add_if_of_kind(record, findings, |id| read_node(id, record, findings));
        ways.add_if_of_kind(record, findings, |id| {
            way_nodes.push(record.children("nd").map(Reference::read).collect::<Vec<_>>());
            Way { id, nodes: Vec::new(), tags: Tags::read(record), span }
        });
        relations.add_if_of_kind(record, findings, |id| {
            let member = |tag: RawElement<'_, 'a>| {
                (["type", "role"].map(|name| tag.text(name).unwrap_or_default()), Reference::read(tag))
            };
            members.push(record.children("member").map(member).collect::<Vec<_>>());
            let tags = Tags::read(record);
            Relation { id, kind: relation_kind(&tags), members: Vec::new(), tags, span }
        });
        if ![nodes.kind, ways.kind, relations.kind].iter().any(|kind| record.is(kind)) {
            others.push(span);
        }
        if record.is("geoReference") {
            projection = Some((record.text("v").map_or_else(|| content(source, span), unescaped), span));
        } else if record.is("MetaInfo") {
            meta.get_or_insert(span);
        } else if record.is(SOURCE_FRAME) {
            source_frame = Some(NamedFrame::read(SOURCE_FRAME, record));
        } else if record.is(LOCAL_FRAME) {
            local_frame = Some(NamedFrame::read(LOCAL_FRAME, record));
        } else if record.is(PROJECTOR_INFO) {
            projector_info = Some((content(source, span), span));
        }
    })?;
    for (way, references) in ways.elements.iter_mut().zip(way_nodes) {
        way.nodes = references.iter().filter_map(|reference| nodes.resolve(reference, findings)).collect();
    }
    for (index, members) in members.into_iter().enumerate() {
        let resolve = |([kind, role], reference): ([&'a str; 2], Reference)| {
            let member = match kind.to_ascii_lowercase().as_str() {
                "node" => Member::Node(nodes.resolve(&reference, findings)?),
                "way" => Member::Way(ways.resolve(&reference, findings)?),
                "relation" => Member::Relation(relations.resolve(&reference, findings)?),
                _ => {
                    findings.error(
                        reference.span,
                        rules::UNKNOWN,
                        format!("<member> has type=\"{kind}\" and is left out"),
                    );
                    return None;
                }
            };
            Some((role, member))
        };
        relations.elements[index].members = members.into_iter().filter_map(resolve).collect();
    }
    let mut map = Map {
        counts: Vec::new(),
        header: [root].into_iter().chain(meta).collect(),
        others,
        projection,
        source_frame,
        local_frame,
        projector_info,
        nodes: nodes.elements,
        ways: ways.elements,
        relations: relations.elements,
    };
    let count = |kind| map.relations.iter().filter(|relation| relation.kind == kind).count();
    if count(RelationKind::Lanelet) == 0 && is_street_map(&map) {
        return Err(ReadError::new(
            "this is a plain OpenStreetMap file, not a Lanelet2 map: it has streets as single lines, and no lanelets",
        ));
    }
    if count(RelationKind::Lanelet) > MAX_LANES {
        return Err(over_limit(MAX_LANES, "lanes"));
    }
    // Any number of relations can name one long way.
    let members = map.relations.iter().flat_map(|relation| &relation.members);
    let uses =
        members.filter_map(|(_, member)| if let Member::Way(way) = member { Some(&map.ways[*way]) } else { None });
    let allowed = (MAX_POINTS + POINTS_PER_BYTE * source.text().len() as f64).round();
    if uses.map(|way| POINTS_PER_USE_OF_NODE * way.nodes.len() as f64).sum::<f64>() > allowed {
        return Err(over_limit(allowed, "points in its mesh, for a file of its size"));
    }
    let polygons = map.ways.iter().filter(|way| way.is_polygon()).count();
    map.counts = vec![
        ("points", nodes.count),
        ("linestrings", ways.count - polygons),
        ("polygons", polygons),
        ("lanelets", count(RelationKind::Lanelet)),
        ("areas", count(RelationKind::Area)),
        ("regulatory_elements", count(RelationKind::Rule)),
    ];
    Ok(map)
}

fn is_street_map(map: &Map) -> bool {
    let mut tags = map.ways.iter().map(|way| &way.tags).chain(map.nodes.iter().map(|node| &node.tags));
    tags.any(|tags| ["highway", "building", "amenity", "landuse", "natural"].iter().any(|key| tags.text(key).is_some()))
}

fn relation_kind(tags: &Tags) -> RelationKind {
    match tags.word("type").as_str() {
        "lanelet" => RelationKind::Lanelet,
        "multipolygon" => RelationKind::Area,
        "regulatory_element" => RelationKind::Rule,
        _ => RelationKind::Other,
    }
}

fn read_node<'a>(id: &'a str, record: RawElement<'_, 'a>, findings: &Findings) -> Node<'a> {
    let tags = Tags::read(record);
    let within = |name: &str, text: Option<&str>, limit: f64| {
        let text = text?;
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
