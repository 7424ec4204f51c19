//! Reads the dialect's objects, signals and junctions.

use roadlens_source::Element as Tag;

use super::{Frame, element, reference};
use crate::model::{Element, Kind, Map, Role};

const TYPES: [(&str, Kind); 9] = [
    ("trafficLight", Kind::Signal),
    ("stopSign", Kind::StopSign),
    ("yieldSign", Kind::Yield),
    ("crosswalk", Kind::Crosswalk),
    ("clearArea", Kind::ClearArea),
    ("speedBump", Kind::SpeedBump),
    ("parkingSpace", Kind::ParkingSpace),
    ("stopline", Kind::StopLine),
    ("rsu", Kind::Rsu),
];

pub fn read(map: &mut Map, road: Tag, frame: &mut Frame) {
    for tag in road.grandchildren("objects", "object").chain(road.grandchildren("signals", "signal")) {
        // Lanes may name an object of any other type, so it is kept as an area that is not drawn.
        let kind = TYPES.iter().find(|(name, _)| tag.has("type", name)).map_or(Kind::Area, |(_, kind)| *kind);
        map.elements.extend(shaped(kind, tag, frame));
    }
}

pub fn shaped(kind: Kind, tag: Tag, frame: &mut Frame) -> Option<Element> {
    let mut element = element(kind, tag.required("id")?.to_owned(), tag);
    element.polygon = frame.points(&mut tag.grandchildren("outline", "cornerGlobal"));
    element.curves = tag.children("geometry").map(|geometry| frame.curve([geometry].into_iter())).collect();
    element.lamps = frame.points(&mut tag.grandchildren("subSignal", "centerPoint"));
    let lamp = |lamp: Tag| Some(("subSignal".to_owned(), lamp.text("type")?.to_owned()));
    element.tags.extend(tag.children("subSignal").filter_map(lamp));
    let lines = tag.grandchildren("stopline", "objectReference");
    element.references.extend(lines.filter_map(|line| reference(Role::Member, Some(Kind::StopLine), line)));
    let objects = tag.grandchildren("objectOverlapGroup", "objectReference");
    element.references.extend(objects.filter_map(|object| reference(Role::Overlap, None, object)));
    Some(element)
}
