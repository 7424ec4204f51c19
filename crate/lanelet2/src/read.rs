//! XML to the model. A reference that leads nowhere is reported and left out.

use std::collections::{HashMap, hash_map::Entry};

use glam::DVec2;
use roadlens_source::{Element, ReadError};

use crate::{
    model::{Map, Member, Node, Relation, RelationKind, Way},
    tags::Tags,
};

/// In metres; far beyond any place on Earth in any projection.
const MAX_COORDINATE: f64 = 1e9;
const MAX_HEIGHT: f64 = 1e5;

/// The elements of one kind. Each kind has ids of its own.
#[derive(Default)]
struct Listing<'a> {
    elements: Vec<(&'a str, Element<'a>)>,
    indices: HashMap<&'a str, usize>,
    count: usize,
}

impl<'a> Listing<'a> {
    fn add(&mut self, element: Element<'a>) {
        self.count += 1;
        let Some(id) = element.required("id") else { return };
        match self.indices.entry(id) {
            Entry::Occupied(_) => {
                element.error("id.repeated", format!("{} id {id} is taken; this one is left out", element.name()));
            }
            Entry::Vacant(entry) => {
                entry.insert(self.elements.len());
                self.elements.push((id, element));
            }
        }
    }

    fn resolve(&self, reference: Element, kind: &str) -> Option<usize> {
        let id = reference.required("ref")?;
        let index = self.indices.get(id).copied();
        if index.is_none() {
            reference.error("link.dangling", format!("{kind} {id} is not in the file and is left out"));
        }
        index
    }
}

pub fn read(root: Element) -> Result<Map, ReadError> {
    let [mut nodes, mut ways, mut relations]: [Listing; 3] = Default::default();
    for element in root.elements().filter(|element| !element.has("action", "delete")) {
        let listings = [("node", &mut nodes), ("way", &mut ways), ("relation", &mut relations)];
        if let Some((_, listing)) = listings.into_iter().find(|(name, _)| element.is(name)) {
            listing.add(element);
        }
    }
    let way = |&(id, element): &(_, _)| Way {
        id,
        nodes: Element::children(element, "nd").filter_map(|reference| nodes.resolve(reference, "node")).collect(),
        tags: Tags::read(element),
        span: element.span(),
    };
    let relation = |&(id, element): &(_, _)| {
        let tags = Tags::read(element);
        let members = element.children("member").filter_map(|member| read_member(member, [&nodes, &ways, &relations]));
        Relation { id, kind: relation_kind(&tags), members: members.collect(), tags, span: element.span() }
    };
    let mut map = Map {
        counts: Vec::new(),
        root,
        nodes: nodes.elements.iter().map(|(id, element)| read_node(id, *element)).collect(),
        ways: ways.elements.iter().map(way).collect(),
        relations: relations.elements.iter().map(relation).collect(),
    };
    let count = |kind| map.relations.iter().filter(|relation| relation.kind == kind).count();
    if count(RelationKind::Lanelet) == 0 && is_street_map(&map) {
        return Err(ReadError::new(
            "this is a plain OpenStreetMap file, not a Lanelet2 map: it has streets as single lines, and no lanelets",
        ));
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

fn read_member<'a>(member: Element<'a>, [nodes, ways, relations]: [&Listing; 3]) -> Option<(&'a str, Member)> {
    let kinds: [(_, (_, fn(usize) -> Member)); 3] =
        [("node", (nodes, Member::Node)), ("way", (ways, Member::Way)), ("relation", (relations, Member::Relation))];
    let kind = member.required("type")?;
    let (listing, wrap) = member.choice("type", &kinds)?;
    Some((member.text("role").unwrap_or_default(), wrap(listing.resolve(member, kind)?)))
}

fn read_node<'a>(id: &'a str, node: Element<'a>) -> Node<'a> {
    let tags = Tags::read(node);
    let within = |name: &str, text: Option<&str>, limit: f64| {
        let text = text?;
        let number = roadlens_source::parse_number(text).filter(|number| number.abs() <= limit);
        if number.is_none() {
            node.error("value.not-a-number", format!("node {id} has {name}=\"{text}\", not a number within ±{limit}"));
        }
        number
    };
    let [longitude, latitude] =
        [("lon", 180.0), ("lat", 90.0)].map(|(name, limit)| within(name, node.text(name), limit));
    let [x, y] = ["local_x", "local_y"].map(|key| within(key, tags.text(key), MAX_COORDINATE));
    let height = within("ele", tags.text("ele"), MAX_HEIGHT);
    let (geographic, local) = (longitude.zip(latitude).map(DVec2::from), x.zip(y).map(DVec2::from));
    Node { id, geographic, local, height, tags, span: node.span() }
}
