//! Reads Apollo's dialect of OpenDRIVE, which has lists of points in place of reference lines and widths.

mod frame;
mod lanes;
mod roadside;

use roadlens_source::{Element as Tag, Findings, ReadError, Source, Xml};

use self::{frame::Frame, lanes::RoadEnds};
use crate::model::{Element, Kind, Map, Reference, Role};

/// `progress` is told the fraction of the text that has been read.
pub fn read(map: &mut Map, source: &Source, findings: &Findings, progress: &dyn Fn(f64)) -> Result<(), ReadError> {
    let (mut frame, mut ends) = (Frame::default(), RoadEnds::default());
    let root = Xml::new(source, findings).read(|tag| {
        progress(f64::from(tag.span().end) / source.byte_count() as f64);
        if tag.is("header") && map.header.is_none() {
            (map.header, map.header_tags) = (Some(tag.span()), attributes(tag));
            frame.read_header(tag)?;
        } else if tag.is("road") {
            read_road(map, tag, &mut frame, &mut ends);
        } else if tag.is("junction") {
            map.elements.extend(roadside::shaped(Kind::Junction, tag, &mut frame));
        } else {
            map.unread.add(&format!("<{}>", tag.name()), 1);
        }
        Ok(())
    })?;
    ends.complete_links(&mut map.elements);
    (map.root, map.projection) = (Some(root), frame.definition());
    Ok(())
}

fn attributes(tag: Tag) -> Vec<(String, String)> {
    tag.attribute_names().filter_map(|name| Some((name.to_owned(), tag.text(name)?.to_owned()))).collect()
}

fn element(kind: Kind, id: String, tag: Tag) -> Element {
    let type_name = tag.text("layoutType").or(tag.text("type")).unwrap_or_default().to_owned();
    Element { type_name, tags: attributes(tag), ..Element::new(kind, id, tag.span()) }
}

fn reference(role: Role, kind: Option<Kind>, tag: Tag) -> Option<Reference> {
    let range = tag.optional_number("startOffset").zip(tag.optional_number("endOffset")).map(Into::into);
    Some(Reference { range, ..Reference::new(role, kind, tag.required("id")?.to_owned(), tag.span()) })
}

fn read_road(map: &mut Map, tag: Tag, frame: &mut Frame, ends: &mut RoadEnds) {
    let Some(id) = tag.required("id") else { return };
    let (mut road, first) = (element(Kind::Road, id.to_owned(), tag), map.elements.len());
    lanes::read(&mut map.elements, (id, tag), frame, ends);
    // The text of these two references is not the road's to give up, so their spans are empty.
    let nowhere = roadlens_source::Span { start: road.span.start, end: road.span.start };
    let member = |lane: &Element| Reference::new(Role::Member, Some(Kind::Lane), lane.id.clone(), nowhere);
    road.references.extend(map.elements[first..].iter().map(member));
    let junction = tag.text("junction").filter(|id| *id != "-1");
    road.references.extend(junction.map(|id| Reference::new(Role::Junction, Some(Kind::Junction), id.into(), nowhere)));
    map.elements.insert(first, road);
    roadside::read(map, tag, frame);
}
