//! Projects the dialect's points into the UTM zone of the map, as Apollo does.

use glam::{DVec2, DVec3};
use roadlens_geo::Projection;
use roadlens_source::{Element as Tag, MAX_COORDINATE, ReadError};

use crate::rules;

const SAME_POINT: f64 = 0.1;
/// A line turns by less than this many radians at its second point.
const STRAIGHT: f64 = 0.5;

#[derive(Default)]
pub struct Frame {
    /// The file's own system is given where it is not in degrees.
    own: Option<Projection>,
    /// Without a header, the first point chooses the zone.
    utm: Option<Projection>,
}

fn zone(longitude: f64) -> f64 {
    ((longitude + 180.0) / 6.0).floor().rem_euclid(60.0) + 1.0
}

/// Apollo counts northings from the equator on both sides of it.
fn utm(longitude: f64) -> Option<Projection> {
    Projection::new(&format!("+proj=utm +zone={} +datum=WGS84", zone(longitude))).ok()
}

impl Frame {
    pub fn read_header(&mut self, header: Tag) -> Result<(), ReadError> {
        if let Some(text) = header.child("geoReference").map(Tag::content).filter(|text| !text.is_empty()) {
            let refusal = |cause| ReadError::new(format!("its <geoReference> is unusable: {cause}"));
            let own = Projection::new(&text).map_err(|cause| refusal(cause).under(rules::GEOREFERENCE))?;
            self.own = own.unit().and(Some(own));
        }
        let longitudes = ["west", "east"].map(|name| header.peek(name).filter(|it| it.abs() <= 180.0));
        // Some writers leave the bounds at 0.
        if let [Some(west), Some(east)] = longitudes
            && west < east
        {
            self.utm = self.utm.take().or(utm(west.midpoint(east)));
            if zone(west) != zone(east) {
                let message =
                    format!("the map lies in UTM zones {} and {}, so Apollo refuses it", zone(west), zone(east));
                header.warning(rules::GEOREFERENCE, message);
            }
        }
        Ok(())
    }

    pub fn definition(&self) -> Option<String> {
        self.utm.as_ref().map(Projection::definition)
    }

    fn project(&mut self, given: DVec2) -> Option<DVec2> {
        let geographic = self.own.as_ref().map_or(Some(given), |own| own.unproject(given));
        let geographic = geographic.filter(|it| it.x.abs() <= 360.0 && it.y.abs() <= 90.0)?;
        self.utm = self.utm.take().or_else(|| utm(geographic.x));
        self.utm.as_ref()?.project(geographic)
    }

    fn point(&mut self, tag: Tag) -> Option<DVec3> {
        let given = DVec2::new(tag.number("x")?, tag.number("y")?);
        let point = self.project(given).map(|point| point.extend(tag.optional_number("z").unwrap_or(0.0)));
        let point = point.filter(|point| point.abs().max_element() <= MAX_COORDINATE);
        if point.is_none() {
            let message = format!("the point {}, {} is not near the map's UTM zone, and is left out", given.x, given.y);
            tag.error(rules::NOT_A_NUMBER, message);
        }
        point
    }

    /// Gives the points of some `<geometry>` elements, in turn.
    pub fn curve<'a>(&mut self, geometries: impl Iterator<Item = Tag<'a>>) -> Vec<DVec3> {
        let mut curve = Vec::new();
        for geometry in geometries {
            let points = self.points(&mut geometry.grandchildren("pointSet", "point"));
            curve.extend(self.start_before(geometry, &points));
            curve.extend(points);
        }
        curve.dedup();
        curve
    }

    /// The first revisions do not repeat a geometry's start among its points. Other writers put any point there.
    fn start_before(&mut self, geometry: Tag, points: &[DVec3]) -> Option<DVec3> {
        let (first, start) = (*points.first()?, self.project(DVec2::new(geometry.peek("x")?, geometry.peek("y")?))?);
        let step = first.truncate() - start;
        let is_behind = points.get(1).is_none_or(|next| (next - first).truncate().angle_to(step).abs() < STRAIGHT);
        let z = geometry.peek("z").filter(|z| z.abs() <= MAX_COORDINATE).unwrap_or(first.z);
        (is_behind && (SAME_POINT..2.0 * geometry.peek("length")?).contains(&step.length())).then_some(start.extend(z))
    }

    pub fn points(&mut self, tags: &mut dyn Iterator<Item = Tag>) -> Vec<DVec3> {
        let mut points: Vec<_> = tags.filter_map(|tag| self.point(tag)).collect();
        points.dedup();
        points
    }
}
