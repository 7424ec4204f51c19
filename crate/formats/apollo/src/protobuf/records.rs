//! Reads the messages of a map into the model.

use glam::DVec3;
use roadlens_network::{End, Side};
use roadlens_source::{Findings, MAX_COORDINATE, ReadError, Source};

use super::{message::Message, text::parse};
use crate::{
    model::{Boundary, Element, Kind, Lane, Line, Map, Reference, Role},
    rules,
};

/// Each field that names another element has a role, and the kind of that element.
const REFERENCES: [(&str, Role, Kind); 13] = [
    ("predecessor_id", Role::Link(End::Start), Kind::Lane),
    ("successor_id", Role::Link(End::End), Kind::Lane),
    ("left_neighbor_forward_lane_id", Role::Neighbour { side: Side::Left, is_forward: true }, Kind::Lane),
    ("right_neighbor_forward_lane_id", Role::Neighbour { side: Side::Right, is_forward: true }, Kind::Lane),
    ("left_neighbor_reverse_lane_id", Role::Neighbour { side: Side::Left, is_forward: false }, Kind::Lane),
    ("right_neighbor_reverse_lane_id", Role::Neighbour { side: Side::Right, is_forward: false }, Kind::Lane),
    ("self_reverse_lane_id", Role::SelfReverse, Kind::Lane),
    ("junction_id", Role::Junction, Kind::Junction),
    ("overlap_id", Role::Overlap, Kind::Overlap),
    ("lane_id", Role::Member, Kind::Lane),
    ("signal_id", Role::Member, Kind::Signal),
    ("yield_id", Role::Member, Kind::Yield),
    ("stop_sign_id", Role::Member, Kind::StopSign),
];

/// `progress` is told the fraction of the text that has been read.
pub fn read(map: &mut Map, source: &Source, findings: &Findings, progress: &dyn Fn(f64)) -> Result<(), ReadError> {
    let mut unnamed = [0; Kind::NAMED.len()];
    parse(source, findings, &mut |record| {
        progress(f64::from(record.span().end) / source.byte_count() as f64);
        match Kind::named(record.name()) {
            Some(kind) => map.elements.push(element(kind, record, &mut unnamed)),
            None => {
                (map.header, map.header_tags) = (Some(record.span()), tags(record));
                map.projection = record.descendants("proj").last().and_then(Message::value);
            }
        }
    })
}

fn tags(record: Message) -> Vec<(String, String)> {
    record.fields().filter_map(|field| Some((field.name().to_owned(), field.value()?))).collect()
}

fn point(point: Message) -> Option<DVec3> {
    if point.child("x").and(point.child("y")).is_none() {
        point.findings.error(point.span(), rules::MISSING, "a point has no x or no y, and is left out".into());
    }
    let position = DVec3::new(point.number("x")?, point.number("y")?, point.number("z").unwrap_or(0.0));
    if position.abs().max_element() > MAX_COORDINATE {
        let message = format!("a point is over {MAX_COORDINATE} m from the origin, and is left out");
        point.findings.error(point.span(), rules::LIMIT, message);
        return None;
    }
    Some(position)
}

/// Gives the points of a polygon, or of all segments of a curve.
fn points(shape: Option<Message>) -> Vec<DVec3> {
    let mut points: Vec<_> = shape.iter().flat_map(|it| it.descendants("point")).filter_map(point).collect();
    points.dedup();
    points
}

/// `unnamed` counts the elements of each kind that have had no id.
fn element(kind: Kind, record: Message, unnamed: &mut [usize]) -> Element {
    let id = record.child("id").and_then(Message::id).unwrap_or_else(|| {
        unnamed[kind as usize] += 1;
        let id = format!("unnamed-{}", unnamed[kind as usize]);
        record.findings.warning(record.span(), rules::MISSING, format!("a {} has no id; {id} is used", kind.name()));
        id
    });
    let mut element = Element::new(kind, id, record.span());
    element.tags = tags(record);
    element.type_name = element.tags.iter().rfind(|(key, _)| key == "type").map_or("", |(_, name)| name).to_owned();
    for (name, role, kind) in REFERENCES {
        let reference = |field: Message| Some(Reference::new(role, Some(kind), field.id()?, field.span()));
        element.references.extend(record.descendants(name).filter_map(reference));
    }
    for field in record.fields() {
        match field.name() {
            "polygon" | "boundary" => element.polygon = points(Some(field)),
            "stop_line" | "position" => element.curves.push(points(Some(field))),
            "section" => element.curves.extend(edge_pairs(field)),
            "object" => element.references.extend(overlap_object(field)),
            name @ ("subsignal" | "sign_info") => {
                element.lamps.extend(field.child("location").and_then(point));
                element.tags.extend(field.child("type").and_then(Message::value).map(|word| (name.to_owned(), word)));
            }
            _ => {}
        }
    }
    element.lane = (kind == Kind::Lane).then(|| lane(record, &mut element.tags).into());
    element
}

/// Gives the left and right edges of a road's section, where it has them in pairs.
fn edge_pairs(section: Message) -> Vec<Vec<DVec3>> {
    let edges: Vec<_> = section.descendants("outer_polygon").flat_map(Message::fields).collect();
    let is_pair = |pair: &[Message]| {
        let has = |name| pair.iter().any(|edge| edge.child("type").and_then(Message::value).as_deref() == Some(name));
        has("LEFT_BOUNDARY") && has("RIGHT_BOUNDARY")
    };
    if edges.chunks(2).all(is_pair) { edges.into_iter().map(|edge| points(Some(edge))).collect() } else { Vec::new() }
}

fn overlap_object(object: Message) -> Option<Reference> {
    let info = object.fields().filter_map(|field| Some((field.name().strip_suffix("_overlap_info")?, field))).last();
    let kind = info.and_then(|(name, _)| match name {
        "yield_sign" => Some(Kind::Yield),
        "area" => Some(Kind::Area),
        _ => Kind::named(name),
    });
    let range = info.and_then(|(_, info)| Some([info.number("start_s")?, info.number("end_s")?]));
    Some(Reference { range, ..Reference::new(Role::Member, kind, object.child("id")?.id()?, object.span()) })
}

fn lane(record: Message, tags: &mut Vec<(String, String)>) -> Lane {
    Lane {
        centre: points(record.child("central_curve")),
        half_widths: ["right_sample", "left_sample"].map(|name| record.children(name).next()?.number("width")),
        length: record.number("length"),
        speed_limit: record.number("speed_limit"),
        is_two_way: tags.iter().any(|(key, value)| key == "direction" && value == "BIDIRECTION"),
        boundaries: ["right_boundary", "left_boundary"]
            .map(|name| record.child(name).map(|field| boundary(field, tags)).unwrap_or_default()),
    }
}

fn boundary(field: Message, tags: &mut Vec<(String, String)>) -> Boundary {
    let is_virtual = field.flag("virtual");
    let mut words = Vec::from_iter(is_virtual.then(|| "virtual".to_owned()));
    let mut lines = Vec::new();
    for record in field.children("boundary_type") {
        let mut own = Vec::new();
        for word in record.children("types").filter_map(Message::value) {
            let line = match word.as_str() {
                "UNKNOWN" => Line::Unknown,
                "CURB" => Line::Kerb,
                _ => Line::Painted { is_yellow: word.ends_with("YELLOW"), is_dotted: word.starts_with("DOTTED") },
            };
            own.extend(std::iter::repeat_n(line, if word.starts_with("DOUBLE") { 2 } else { 1 }));
            if !words.contains(&word) {
                words.push(word);
            }
        }
        lines.push((record.number("s").unwrap_or(0.0), own));
    }
    tags.extend((!words.is_empty()).then(|| (field.name().to_owned(), words.join(", "))));
    Boundary { points: points(field.child("curve")), is_virtual, lines, span: field.span() }
}
