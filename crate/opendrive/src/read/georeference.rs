use glam::{DAffine2, DVec2};
use roadlens_earth::{Georeference, Projection};
use roadlens_source::Element;

use crate::rules;

pub fn read(root: Element) -> Option<Georeference> {
    // Some writers put it beside the header.
    let element = root.grandchildren("header", "geoReference").chain(root.children("geoReference")).next()?;
    let definition = Some(element.content()).filter(|text| !text.is_empty())?;
    let report = |cause| element.warning(rules::GEOREFERENCE, format!("the <geoReference> is not used: {cause}"));
    let projection = Projection::planar(&definition).map_err(report).ok()?;
    let offset = root.grandchildren("header", "offset").next();
    let [x, y, heading] =
        ["x", "y", "hdg"].map(|name| offset.and_then(|offset| offset.optional_number(name)).unwrap_or(0.0));
    Some(Georeference::new(projection, DAffine2::from_angle_translation(heading, DVec2::new(x, y))))
}
