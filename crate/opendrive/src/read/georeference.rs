use glam::{DAffine2, DVec2};
use roadlens_earth::{Georeference, Projection};
use roadlens_geometry::Station;
use roadlens_source::{Element, Xml};

use crate::{model::Map, rules};

pub fn read(xml: &Xml, map: &mut Map) {
    let projected = |element: Element| {
        let definition = map.definition.insert(Some(element.content()).filter(|text| !text.is_empty())?);
        let report = |cause| element.warning(rules::GEOREFERENCE, format!("the <geoReference> is not used: {cause}"));
        Projection::planar(definition).map_err(report).ok()
    };
    let Some(span) = map.text.georeference.or(map.text.stray_georeference) else { return };
    let Some(projection) = xml.read_again(span, projected).flatten() else { return };
    let numbers = |offset: Element| ["x", "y", "z", "hdg"].map(|name| offset.optional_number(name).unwrap_or(0.0));
    let [x, y, z, heading] = map.text.offset.and_then(|span| xml.read_again(span, numbers)).unwrap_or_default();
    let georeference = Georeference::new(projection, DAffine2::from_angle_translation(heading, DVec2::new(x, y)));
    let point = map.roads.get(map.roads.len() / 2).map(|road| road.spine.pose(Station::At(0.0)).position);
    if point.is_none_or(|point| georeference.covers(point)) {
        map.georeference = Some(georeference.with_height_offset(z));
    } else {
        // SUMO writes the offset that it has added, where the standard has the one to add.
        let advice = if x < 0.0 && y < 0.0 { "; the <offset> may have the wrong sign" } else { "" };
        let message =
            format!("the <geoReference> is not used: the roads lie outside what its projection covers{advice}");
        xml.read_again(span, |element| element.warning(rules::GEOREFERENCE, message.clone()));
    }
}
