//! Writes crosswalks and painted lines as objects with outlines.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use roadlens_geometry::{Station, polyline};

use super::{
    Document,
    marks::colour,
    paint::{Kind, Painting},
    sites::{Site, Sites},
    xml::{Element, user_data},
};
use crate::lines;

impl Document<'_> {
    fn object(&self, id: usize, Painting { kind, name, points }: &Painting, site: Site) -> Element {
        let (Site { s, t, z_offset, .. }, shape) = (site, &self.shapes[site.road]);
        let (frame, roll) = (shape.frames.at(s), shape.surface.superelevation.value(Station::At(s)));
        let origin = shape.point(s) + (frame.forward.perp() * t * roll.cos()).extend(z_offset);
        let longest = points
            .windows(2)
            .map(|side| (side[1] - side[0]).truncate())
            .max_by(|a, b| a.length().total_cmp(&b.length()));
        let along = longest.and_then(DVec2::try_normalize).unwrap_or(frame.forward);
        let local = |point: &DVec3| {
            let apart = point - origin;
            DVec3::new(along.dot(apart.truncate()), along.perp_dot(apart.truncate()), apart.z)
        };
        let corners: Vec<_> = points.iter().map(local).collect();
        let corner = |(id, at): (usize, &DVec3)| {
            Element::new("cornerLocal")
                .number("u", at.x)
                .number("v", at.y)
                .number("z", at.z)
                .with("height", 0)
                .with("id", id)
        };
        let outline = Element::new("outline").with("id", 0).with("closed", *kind == Kind::Crosswalk);
        let outlines = Element::new("outlines").child(outline.children(corners.iter().enumerate().map(corner)));
        let (type_name, label, stroke) = match *kind {
            Kind::Crosswalk => ("crosswalk", "Crosswalk", None),
            Kind::StopLine(stroke) => ("roadMark", "StopLine", Some(stroke)),
            Kind::Line(stroke) => ("roadMark", "Line", Some(stroke)),
        };
        let marking = stroke.map(|stroke| {
            let [dash, gap] = stroke.pattern.unwrap_or([polyline::length(points).max(0.01), 0.0]);
            let marking =
                Element::new("marking").with("color", colour(stroke.paint)).number("width", stroke.width.max(0.01));
            let marking = marking
                .number("lineLength", dash)
                .number("spaceLength", gap)
                .with("startOffset", 0)
                .with("stopOffset", 0);
            marking.children((0..points.len()).map(|id| Element::new("cornerReference").with("id", id)))
        });
        // The box is for programs that do not read outlines.
        let [min, max] = polyline::bounds(&corners);
        let size = (max - min).max(DVec2::splat(stroke.map_or(0.0, |stroke| stroke.width).max(0.01)));
        let object = Element::new("object").with("id", id).with("type", type_name).with("name", label);
        let object = object.exact("s", s).number("t", t).number("zOffset", z_offset).with("orientation", "none");
        let heading = frame.forward.perp_dot(along).atan2(frame.forward.dot(along));
        let object = object.exact("hdg", heading).number("length", size.x).number("width", size.y).with("height", 0);
        object.child(outlines).children(Element::around("markings", marking)).child(user_data("source_object", name))
    }

    /// Gives the objects of each road.
    pub fn objects(&self, paintings: &[Painting], sites: &Sites) -> BTreeMap<usize, Vec<Element>> {
        let mut by_road = BTreeMap::<_, Vec<_>>::new();
        for (id, painting) in (1..).zip(paintings) {
            if let Some(site) = sites.nearest(lines::mean(painting.points.iter().copied())) {
                by_road.entry(site.road).or_default().push(self.object(id, painting, site));
            }
        }
        by_road
    }
}
