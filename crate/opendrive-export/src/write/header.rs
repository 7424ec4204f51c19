//! Writes the header, with the georeference.

use glam::{DAffine2, DVec2, DVec3};
use roadlens_geo::{Georeference, Projection};
use roadlens_geometry::polyline;

use super::xml::{Element, user_data};
use crate::{Conversion, Losses, shape::Shape};

/// This is the version of what Roadlens makes of OpenDRIVE.
const VERSION: &str = "1";
/// The frame is measured over this many metres.
const BASELINE: f64 = 100.0;

/// The header can shift and turn a projection, but not scale it. Any other frame becomes a transverse Mercator that
/// agrees with it at one point.
fn stated(own: &Georeference, middle: DVec3) -> Option<Georeference> {
    if own.projection().is_some_and(|(_, offset)| (offset.matrix2.x_axis.length() - 1.0).abs() < 1e-9) {
        return Some(own.clone());
    }
    let (origin, east) = (own.geographic_3d(middle)?, own.geographic_3d(middle + DVec3::X * BASELINE)?);
    let axis = Projection::transverse_mercator(origin.truncate(), 1.0).ok()?.project(east.truncate())?;
    let projection = Projection::transverse_mercator(origin.truncate(), BASELINE / axis.length()).ok()?;
    let offset = DAffine2::from_angle(axis.to_angle()) * DAffine2::from_translation(-middle.truncate());
    Some(Georeference::new(projection, offset).with_height_offset(origin.z - middle.z))
}

fn georeference(stated: &Georeference) -> Option<Vec<Element>> {
    let ((projection, offset), z) = (stated.projection()?, stated.height_offset());
    let (DVec2 { x, y }, heading) = (offset.translation, offset.matrix2.x_axis.to_angle());
    let shift = Element::new("offset").exact("x", x).exact("y", y).exact("z", z).exact("hdg", heading);
    let definition = Element::new("geoReference").text(projection.definition());
    Some([definition].into_iter().chain(([x, y, z, heading] != [0.0; 4]).then_some(shift)).collect())
}

pub fn header(conversion: &Conversion, shapes: &[Shape], losses: &mut Losses) -> Element {
    let [min, max] = polyline::bounds(shapes.iter().flat_map(|shape| shape.surface.borders.iter().flatten()));
    let height = shapes[0].point(0.0).z;
    let stated = conversion.georeference.and_then(|own| stated(own, min.midpoint(max).extend(height)));
    if let Some(own) = conversion.georeference {
        let corners = [min, max, min.with_x(max.x), min.with_y(max.y)].map(|corner| corner.extend(height));
        let miss = |corner: DVec3| Some(stated.as_ref()?.map_point_3d(own.geographic_3d(corner)?)?.distance(corner));
        let furthest = corners.into_iter().map(|corner| miss(corner).unwrap_or(f64::INFINITY)).fold(0.0, f64::max);
        losses.georeference_error = Some(furthest).filter(|miss| *miss > conversion.tolerance);
    }
    let header = Element::new("header").with("revMajor", 1).with("revMinor", 7).with("name", conversion.name);
    let header = header.number("north", max.y).number("south", min.y).number("east", max.x).number("west", min.x);
    let placing = stated.as_ref().and_then(georeference).unwrap_or_default();
    header.with("vendor", "Roadlens").children(placing).child(user_data("roadlens_format", VERSION))
}
