//! Writes a road, but for what stands on it.

use roadlens_network::End;

use super::{
    Document,
    lanes::Lanes,
    marks::Marks,
    rules,
    xml::{Element, cubics, end_name, link_name, profile},
};
use crate::{
    Losses,
    layout::Road,
    shape::{Form, Geometry},
};

fn plan_view(plan: &[Geometry]) -> Element {
    let geometry = |s: &mut f64, Geometry { start, heading, form, curve }: &Geometry| {
        let form = match *form {
            Form::Arc(0.0) => Element::new("line"),
            Form::Arc(curvature) => Element::new("arc").exact("curvature", curvature),
            Form::Cubic([u, v]) => Element::new("paramPoly3")
                .coefficients(["aU", "bU", "cU", "dU"], u)
                .coefficients(["aV", "bV", "cV", "dV"], v)
                .with("pRange", "normalized"),
        };
        let element = Element::new("geometry").exact("s", *s).exact("x", start.x).exact("y", start.y);
        *s += curve.length();
        Some(element.exact("hdg", *heading).exact("length", curve.length()).child(form))
    };
    Element::new("planView").children(plan.iter().scan(0.0, geometry))
}

impl Document<'_> {
    fn link(&self, road: &Road, end: End) -> Option<Element> {
        let link = Element::new(link_name(end));
        if let Some((_, other)) = self.layout.first_contact(road, end) {
            let link = link.with("elementType", "road").with("elementId", self.road_id(other.road));
            return Some(link.with("contactPoint", end_name(other.end)));
        }
        let junction = self.junction_id(self.layout.junction_beyond(road, end)?)?;
        Some(link.with("elementType", "junction").with("elementId", junction))
    }

    pub fn road(&self, index: usize, stops: &[f64], marks: &Marks, losses: &mut Losses) -> Element {
        let (road, shape) = (&self.layout.roads[index], &self.shapes[index]);
        let lanes = Lanes::new(self.layout, road, shape, stops, marks, losses);
        lanes.add_slanted_ends(losses);
        let road_type = |limit| {
            Element::new("type")
                .with("s", 0)
                .with("type", "unknown")
                .child(rules::with_speed(Element::new("speed"), limit))
        };
        Element::new("road")
            .with("name", "")
            .exact("length", shape.frames.length())
            .with("id", self.road_id(index))
            .with("junction", road.junction.and_then(|it| self.junction_id(it)).map_or(-1, |id| id as isize))
            .with("rule", if self.layout.keeps_left { "LHT" } else { "RHT" })
            .children(Element::around("link", End::BOTH.into_iter().filter_map(|end| self.link(road, end))))
            .children(lanes.common_limit().map(road_type))
            .child(plan_view(&shape.plan))
            .children(Element::around(
                "elevationProfile",
                cubics("elevation", "s", &shape.surface.elevation, [0.0, f64::MAX]),
            ))
            .children(Element::around("lateralProfile", profile("superelevation", &shape.surface.superelevation)))
            .child(lanes.element(losses))
    }
}
