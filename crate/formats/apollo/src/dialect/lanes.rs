//! Reads the lanes of a road. Each has its outer border, and shares the inner one with its neighbour.

use std::collections::HashMap;

use roadlens_geometry::{SharedSort, polyline};
use roadlens_network::{End, Side};
use roadlens_source::Element as Tag;

use super::{Frame, element, reference};
use crate::model::{Boundary, Element, Kind, Lane, Line, Reference, Role};

/// The first revisions give a lane no `uid`, and name a linked lane by its number in the next section or road.
#[derive(Default)]
pub struct RoadEnds {
    section_counts: HashMap<String, usize>,
    /// Each link out of a road has where its lane starts in the file, its own index there, and the other road's id.
    links: HashMap<u32, Vec<(usize, String)>>,
}

/// Such a lane is named as RoadRunner names its own.
fn name(road: &str, section: usize, number: &str) -> String {
    format!("{road}_{section}_{number}")
}

impl RoadEnds {
    /// Names the lanes of other roads, now that their sections are known.
    pub fn complete_links(&self, elements: &mut [Element]) {
        for lane in elements.iter_mut().filter(|element| element.kind == Kind::Lane) {
            for (index, road) in self.links.get(&lane.span.start).into_iter().flatten() {
                let Some(link) = lane.references.get_mut(*index) else { continue };
                let last = self.section_counts.get(road).map_or(0, |count| count.saturating_sub(1));
                link.id = name(road, if link.role == Role::Link(End::Start) { last } else { 0 }, &link.id);
            }
        }
    }
}

pub fn read(elements: &mut Vec<Element>, (id, road): (&str, Tag), frame: &mut Frame, ends: &mut RoadEnds) {
    let count = road.grandchildren("lanes", "laneSection").count();
    ends.section_counts.entry(id.to_owned()).or_insert(count);
    let linked = ["predecessor", "successor"].map(|name| road.grandchildren("link", name).next()?.text("elementId"));
    for (index, section) in road.grandchildren("lanes", "laneSection").enumerate() {
        let middle = section.grandchildren("center", "lane").next().map(|lane| border(lane, frame)).unwrap_or_default();
        let (first, mut places) = (elements.len(), HashMap::new());
        for (side, side_name) in [(Side::Left, "left"), (Side::Right, "right")] {
            let numbered = section.grandchildren(side_name, "lane").filter_map(|tag| Some((tag.integer("id")?, tag)));
            let (mut lanes, mut inner) = (numbered.collect::<Vec<_>>(), middle.clone());
            lanes.order_by_key(|(number, _)| number.unsigned_abs());
            for (number, tag) in lanes {
                let (uid, outer) = (tag.text("uid"), border(tag, frame));
                let own_id = uid.map_or_else(|| name(id, index, &number.to_string()), str::to_owned);
                let mut own = element(Kind::Lane, own_id, tag);
                let (lane, is_against) = lane(tag, frame, side, [std::mem::replace(&mut inner, outer.clone()), outer]);
                places.insert(own.id.clone(), (number, is_against));
                own.lane = Some(lane.into());
                own.references = references(tag);
                for (at, link) in own.references.iter_mut().enumerate().filter(|_| uid.is_none()) {
                    match link.role {
                        Role::Link(End::Start) if index > 0 => link.id = name(id, index - 1, &link.id),
                        Role::Link(End::End) if index + 1 < count => link.id = name(id, index + 1, &link.id),
                        Role::Link(end) => {
                            let other = linked[end as usize].unwrap_or_default().to_owned();
                            ends.links.entry(own.span.start).or_default().push((at, other));
                        }
                        Role::Neighbour { .. } | Role::SelfReverse => link.id = name(id, index, &link.id),
                        _ => {}
                    }
                }
                elements.push(own);
            }
        }
        place_neighbours(&mut elements[first..], &places);
    }
}

/// Writers state a neighbour's side by the road or by the lane, so the lanes' numbers decide. Each lane has its number in
/// `places`, and whether it runs against the road.
fn place_neighbours(lanes: &mut [Element], places: &HashMap<String, (i32, bool)>) {
    for lane in lanes {
        let (number, is_against) = places[&lane.id];
        for reference in &mut lane.references {
            if let (Role::Neighbour { .. }, Some(other)) = (reference.role, places.get(&reference.id)) {
                let side = if (other.0 > number) == is_against { Side::Right } else { Side::Left };
                reference.role = Role::Neighbour { side, is_forward: other.1 == is_against };
            }
        }
    }
}

fn border(lane: Tag, frame: &mut Frame) -> Boundary {
    let Some(tag) = lane.child("border") else { return Boundary::default() };
    let mut lines: Vec<(f64, Vec<Line>)> = Vec::new();
    for record in tag.children("borderType") {
        let painted = |is_dotted| Line::Painted { is_yellow: record.has("color", "yellow"), is_dotted };
        let types =
            [("none", Line::Unknown), ("curb", Line::Kerb), ("solid", painted(false)), ("broken", painted(true))];
        let (s, line) = (record.optional_number("sOffset").unwrap_or(0.0), record.choice("type", &types));
        // A double line is two records at one place.
        match lines.last_mut().filter(|(start, _)| *start == s) {
            Some((_, beside)) => beside.extend(line),
            None => lines.push((s, vec![line.unwrap_or(Line::Unknown)])),
        }
    }
    Boundary { points: frame.curve(tag.children("geometry")), is_virtual: tag.flag("virtual"), lines, span: tag.span() }
}

/// The borders are the inner and the outer one. They may run either way, whichever way the lane does. Also tells
/// whether the lane runs against its road.
fn lane(tag: Tag, frame: &mut Frame, side: Side, mut borders: [Boundary; 2]) -> (Lane, bool) {
    let geometries = || tag.grandchildren("centerLine", "geometry");
    let centre = frame.curve(geometries());
    if side == Side::Right {
        borders.reverse();
    }
    let mut is_against = false;
    if centre.len() > 1 && borders.iter().all(|border| border.points.len() > 1) {
        borders.iter_mut().filter(|it| !polyline::run_alike(&it.points, &centre)).for_each(Boundary::reverse);
        is_against = Boundary::are_swapped(&borders);
    }
    if is_against {
        borders.reverse();
    }
    let sample = tag.elements().flat_map(Tag::elements).find(|it| it.text("leftWidth").is_some());
    let lane = Lane {
        centre,
        boundaries: borders,
        half_widths: ["rightWidth", "leftWidth"].map(|name| sample?.optional_number(name)),
        length: geometries().map(|geometry| geometry.peek("length")).sum(),
        speed_limit: tag.child("speed").and_then(|speed| speed.optional_number("max")).map(|limit| limit / 3.6),
        is_two_way: tag.has("direction", "bidirection"),
    };
    (lane, is_against)
}

fn references(lane: Tag) -> Vec<Reference> {
    let link = |tag: Tag| {
        let side = if tag.has("side", "left") { Side::Left } else { Side::Right };
        let roles = [
            ("predecessor", Role::Link(End::Start)),
            ("successor", Role::Link(End::End)),
            ("neighbor", Role::Neighbour { side, is_forward: !tag.has("direction", "opposite") }),
            ("selfReverse", Role::SelfReverse),
        ];
        reference(roles.into_iter().find(|(name, _)| tag.is(name))?.1, Some(Kind::Lane), tag)
    };
    let mut references: Vec<_> = lane.children("link").flat_map(Tag::elements).filter_map(link).collect();
    for (group, name, kind) in [
        ("objectOverlapGroup", "objectReference", None),
        ("signalOverlapGroup", "signalReference", None),
        ("junctionOverlapGroup", "junctionReference", Some(Kind::Junction)),
        ("laneOverlapGroup", "laneReference", Some(Kind::Lane)),
    ] {
        references.extend(lane.grandchildren(group, name).filter_map(|tag| reference(Role::Overlap, kind, tag)));
    }
    references
}
