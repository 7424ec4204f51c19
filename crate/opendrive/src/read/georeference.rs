use glam::{DAffine2, DVec2};
use roadlens_earth::{Georeference, Projection};
use roadlens_source::{Element, Xml};

use crate::{model::Map, rules};

pub fn read(xml: &Xml, map: &mut Map) {
    let projected = |element: Element| {
        let definition = map.definition.insert(Some(element.content()).filter(|text| !text.is_empty())?);
        let report = |cause| element.warning(rules::GEOREFERENCE, format!("the <geoReference> is not used: {cause}"));
        Projection::planar(definition).map_err(report).ok()
    };
    let span = map.text.georeference.or(map.text.stray_georeference);
    let Some(projection) = span.and_then(|span| xml.read_again(span, projected)).flatten() else { return };
    let numbers = |offset: Element| ["x", "y", "hdg"].map(|name| offset.optional_number(name).unwrap_or(0.0));
    let [x, y, heading] = map.text.offset.and_then(|span| xml.read_again(span, numbers)).unwrap_or_default();
    map.georeference = Some(Georeference::new(projection, DAffine2::from_angle_translation(heading, DVec2::new(x, y))));
}
