//! Links the records into the model. A reference that leads nowhere is reported and left out.

use std::collections::hash_map::Entry;

use roadlens_source::{
    Findings, MAX_LANES, MAX_POINTS, RawElement, ReadError, Source, Span, content, over_limit, read_record, unescaped,
};
use rustc_hash::FxHashMap;

use crate::{
    model::{Map, Member, Relation, RelationKind, Way},
    records::{PackedRecords, Record, Reference},
    rules,
    source_frame::{LOCAL_FRAME, NamedFrame, PROJECTOR_INFO, SOURCE_FRAME},
    tags::Tags,
};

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

impl<'a, T> ElementTable<'a, T> {
    fn new(kind: &'static str) -> Self {
        Self { kind, elements: Vec::new(), indices: FxHashMap::default(), count: 0 }
    }

    /// Returns whether the element is taken.
    fn add(&mut self, id: &'a str, span: Span, element: T, findings: &Findings) -> bool {
        self.count += 1;
        match self.indices.entry(id) {
            _ if id.is_empty() => {
                findings.error(span, rules::MISSING, format!("<{}> has no id and is left out", self.kind));
            }
            Entry::Occupied(_) => {
                findings.error(
                    span,
                    rules::REPEATED_ID,
                    format!("{} id {id} is taken; this one is left out", self.kind),
                );
            }
            Entry::Vacant(entry) => {
                entry.insert(self.elements.len());
                self.elements.push(element);
                return true;
            }
        }
        false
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

/// Reads an element that describes the file as a whole.
fn read_other(map: &mut Map, source: &Source, record: RawElement) {
    let span = record.span();
    if record.is("geoReference") {
        map.projection = Some((record.text("v").map_or_else(|| content(source, span), unescaped), span));
    } else if record.is("MetaInfo") && map.header.len() == 1 {
        map.header.push(span);
    } else if record.is(SOURCE_FRAME) {
        map.source_frame = Some(NamedFrame::read(SOURCE_FRAME, record));
    } else if record.is(LOCAL_FRAME) {
        map.local_frame = Some(NamedFrame::read(LOCAL_FRAME, record));
    } else if record.is(PROJECTOR_INFO) {
        map.projector_info = Some((content(source, span), span));
    }
}

/// There is at least one piece, and they are in file order.
pub fn link<'a>(source: &Source, pieces: &'a [PackedRecords], findings: &Findings) -> Result<Map<'a>, ReadError> {
    let (mut nodes, mut ways, mut relations) =
        (ElementTable::new("node"), ElementTable::new("way"), ElementTable::new("relation"));
    let (mut way_nodes, mut members) = (Vec::new(), Vec::new());
    let mut map = Map { header: vec![pieces[0].root], ..Map::default() };
    for record in pieces.iter().flat_map(PackedRecords::records) {
        match record {
            Record::Node(node) => _ = nodes.add(node.id, node.span, node, findings),
            Record::Way { id, nodes, tags, span } => {
                let way = Way { id, nodes: Vec::new(), tags, span };
                way_nodes.extend(ways.add(id, span, way, findings).then_some(nodes));
            }
            Record::Relation { id, members: own, tags, span } => {
                let relation = Relation { id, kind: relation_kind(&tags), members: Vec::new(), tags, span };
                members.extend(relations.add(id, span, relation, findings).then_some(own));
            }
            Record::Other(span) => {
                map.others.push(span);
                read_record(source, span, |record| read_other(&mut map, source, record));
            }
        }
    }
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
    (map.nodes, map.ways, map.relations) = (nodes.elements, ways.elements, relations.elements);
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
    let allowed = (MAX_POINTS + POINTS_PER_BYTE * source.byte_count() as f64).round();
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
