use glam::{DAffine2, DVec2};
use roadlens_earth::{Georeference, Projection};
use roadlens_source::Element;

pub fn read(header: Element) -> Option<Georeference> {
    let element = header.child("geoReference")?;
    let definition = Some(element.content()).filter(|text| !text.is_empty())?;
    let report = |cause| element.warning("georeference.unusable", format!("the <geoReference> is not used: {cause}"));
    let projection = Projection::planar(&definition).map_err(report).ok()?;
    let offset = header.child("offset");
    let [x, y, heading] =
        ["x", "y", "hdg"].map(|name| offset.and_then(|offset| offset.optional_number(name)).unwrap_or(0.0));
    Some(Georeference::new(projection, DAffine2::from_angle_translation(heading, DVec2::new(x, y))))
}
