//! Reads the XML into the model. A record that cannot be used is reported and left out.

mod access;
mod georeference;
mod junction;
mod lanes;
mod marks;
mod object;
mod outline;
mod reference_line;
mod road;
mod semantics;
mod signal;
mod undrawn;
mod values;

use roadlens_source::{Element, MAX_LANES, ReadError, Xml, XmlPiece, over_limit};

use crate::{model::Map, vocabulary::temporary_lanes};

/// `progress` is told the fraction of the text that has been read.
pub fn read(piece: &XmlPiece, xml: &Xml, has_temporary_lanes: bool, progress: &dyn Fn(f64)) -> Result<Map, ReadError> {
    let mut map = Map::default();
    map.text.root = xml.read_piece(piece, |element| {
        progress(f64::from(element.span().end) / piece.source().byte_count() as f64);
        undrawn::count(element, has_temporary_lanes, &mut map.undrawn);
        if element.is("header") && !piece.is_first() {
            return Err(ReadError::new("only the whole text tells whether this header is the first"));
        }
        if !element.is("road") {
            read_other(&mut map, element);
            return Ok(());
        }
        let sides = element.grandchildren("lanes", "laneSection").flat_map(Element::elements);
        map.lane_count += sides.flat_map(|side| side.children("lane")).count();
        if map.lane_count > MAX_LANES {
            return Err(over_limit(MAX_LANES, "lanes"));
        }
        map.signal_count += element.grandchildren("signals", "signal").count();
        map.object_count += element.grandchildren("objects", "object").count();
        map.offers_temporary_lanes |= temporary_lanes(element).is_some();
        map.text.roads.push(element.span());
        map.roads.extend(road::read(element, has_temporary_lanes));
        Ok(())
    })?;
    Ok(map)
}

/// Reads a child of the root that is not a road.
fn read_other(map: &mut Map, element: Element) {
    map.text.others.extend((!element.is("junction") && !element.is("header")).then(|| element.span()));
    if element.is("junction") {
        map.text.junctions.push(element.span());
        map.junctions.extend(junction::read(element));
    } else if element.is("controller") {
        map.controllers.push(signal::controller(element));
    } else if element.is("station") {
        map.platforms.extend(element.children("platform").map(object::platform));
    } else if element.is("geoReference") {
        map.text.stray_georeference.get_or_insert(element.span());
    } else if element.is("header") && map.text.header.is_none() {
        let revision = element.text("revMajor").zip(element.text("revMinor"));
        map.revision = revision.map(|(major, minor)| format!("{major}.{minor}"));
        map.name = values::text_or_empty(element, "name");
        map.regulations = semantics::regulations(element);
        map.text.header = Some(element.span());
        map.text.offset = element.child("offset").map(Element::span);
        map.text.georeference = element.child("geoReference").map(Element::span);
    }
}
