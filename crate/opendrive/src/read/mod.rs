//! XML to the model. A record that cannot be used is reported and left out.

mod georeference;
mod junction;
mod lanes;
mod marks;
mod object;
mod outline;
mod road;
mod signal;
mod spine;
mod undrawn;
mod values;

use roadlens_source::{Element, MAX_LANES, ReadError, over_limit};

pub(crate) use self::road::permanent_lanes;
use crate::model::Map;

/// `progress` is told the share of roads that have been read.
pub fn read(root: Element, has_temporary_lanes: bool, progress: &dyn Fn(f64)) -> Result<Map, ReadError> {
    let roads: Vec<_> = root.children("road").collect();
    if roads.first().is_some_and(|road| is_apollo(*road)) {
        return Err(ReadError::new(
            "this is Apollo's dialect of OpenDRIVE, which has point lists in place of a <planView>",
        ));
    }
    let sections = roads.iter().flat_map(|road| road.grandchildren("lanes", "laneSection"));
    if sections.flat_map(Element::elements).flat_map(|side| side.children("lane")).nth(MAX_LANES).is_some() {
        return Err(over_limit(MAX_LANES, "lanes"));
    }
    let header = root.child("header");
    let text = |name| header.and_then(|header| header.text(name));
    let count = |parent, name| roads.iter().map(|road| road.grandchildren(parent, name).count()).sum();
    Ok(Map {
        name: text("name").unwrap_or_default().to_owned(),
        revision: text("revMajor").zip(text("revMinor")).map(|(major, minor)| format!("{major}.{minor}")),
        georeference: georeference::read(root),
        counts: vec![
            ("roads", roads.len()),
            ("junctions", root.children("junction").count()),
            ("signals", count("signals", "signal")),
            ("objects", count("objects", "object")),
        ],
        undrawn: undrawn::count(root, has_temporary_lanes),
        offers_temporary_lanes: roads.iter().any(|road| road::temporary_lanes(*road).is_some()),
        roads: (roads.iter().enumerate())
            .inspect(|(index, _)| progress(*index as f64 / roads.len() as f64))
            .filter_map(|(_, element)| road::read(*element, has_temporary_lanes))
            .collect(),
        junctions: root.children("junction").filter_map(junction::read).collect(),
        controllers: root.children("controller").map(signal::controller).collect(),
        platforms: root.grandchildren("station", "platform").map(object::platform).collect(),
    })
}

fn is_apollo(road: Element) -> bool {
    let mut sections = road.grandchildren("lanes", "laneSection");
    road.child("planView").is_none()
        && (road.child("routeView").is_some() || sections.any(|section| section.child("boundaries").is_some()))
}
