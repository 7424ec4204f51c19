use glam::{DAffine2, DVec2};
use roadlens_geo::{Georeference, Projection};
use roadlens_geometry::Station;
use roadlens_source::{Element, Span, Xml};

use crate::{model::Map, rules};

fn span(map: &Map) -> Option<Span> {
    map.text.georeference.or(map.text.stray_georeference)
}

impl Map {
    pub fn read_definition(&self, xml: &Xml) -> Option<String> {
        xml.read_again(span(self)?, |element| element.content()).filter(|text| !text.is_empty())
    }

    pub fn georeference(&self, xml: &Xml) -> Option<Georeference> {
        let (span, definition) = span(self).zip(self.definition.as_ref())?;
        let report = |cause: String| {
            let message = format!("the <geoReference> is not used: {cause}");
            xml.read_again(span, |element| element.warning(rules::GEOREFERENCE, message.clone()));
        };
        let projection = Projection::planar(definition).map_err(|cause| report(cause.to_string())).ok()?;
        let numbers = |offset: Element| ["x", "y", "z", "hdg"].map(|name| offset.optional_number(name).unwrap_or(0.0));
        let [x, y, z, heading] = self.text.offset.and_then(|span| xml.read_again(span, numbers)).unwrap_or_default();
        let georeference = Georeference::new(projection, DAffine2::from_angle_translation(heading, DVec2::new(x, y)));
        let point =
            self.roads.get(self.roads.len() / 2).map(|road| road.reference_line.pose(Station::At(0.0)).position);
        if point.is_some_and(|point| !georeference.covers(point)) {
            // SUMO writes the offset that it has added, where the standard has the one to add.
            let advice = if x < 0.0 && y < 0.0 { "; the <offset> may have the wrong sign" } else { "" };
            report(format!("the roads lie outside what its projection covers{advice}"));
            return None;
        }
        Some(georeference.with_height_offset(z))
    }
}
