//! Builds the objects that are paint on the road: crosswalks, parking bays, arrows, words and lines.

use glam::{DVec2, DVec3};
use roadlens_geometry::{Polygon, polyline};
use roadlens_network::{Fill, Model, Paint, Part, Prop, Stroke};

use super::{
    instance::{ObjectInstance, SAME_CORNER},
    kind::Kind,
};
use crate::{
    lower::ground::Ground,
    model::{Corner, EdgeLine, Outline},
};

const LINE_WIDTH: f64 = 0.12;
pub const SHORT_DASHES: Option<[f64; 2]> = Some([0.6, 0.4]);
/// Paint follows the road's height in steps of about this length.
const STEP: f64 = 3.0;
const THICKEST_PAINT: f64 = 0.1;
const MAX_STEPS: f64 = 20.0;
const LONGEST_LETTERING: usize = 16;

/// Shortens a line at its start and its end.
fn inset(mut line: Vec<DVec3>, insets: [f64; 2]) -> Vec<DVec3> {
    for inset in insets {
        let mut left = inset;
        let passed = line.windows(2).take_while(|segment| {
            let is_passed = left >= polyline::length(segment);
            left -= if is_passed { polyline::length(segment) } else { 0.0 };
            is_passed
        });
        line.drain(..passed.count());
        if let [from, to, ..] = &mut line[..] {
            *from += (*to - *from).normalize_or_zero() * left;
        }
        line.reverse();
    }
    line
}

/// Paint is never under a lane. If it states almost no height, it also follows a banked road down.
pub fn paint_height(ground: Ground, place: DVec3) -> f64 {
    let (stated, bare) = (ground.above(place).z, ground.point(place.x, place.y).z);
    // Some writers count from the surface, and others add the banking to the height, as the standard asks.
    let height = if place.z.abs() < THICKEST_PAINT {
        stated.clamp(bare + place.z.min(0.0), bare + place.z.max(0.0))
    } else {
        stated
    };
    if ground.lane(place.x, place.y).is_some() { height.max(ground.surface(place.x, place.y).z) } else { height }
}

/// Returns areas that cover a ring but not its holes. The first is the whole ring, which is what affects traffic.
fn fill_around(rings: &[Vec<DVec3>], fill: Fill) -> Vec<Part> {
    let (area, ring, holes) = (|ring, fill| Part::Area { ring, fill }, &rings[0], &rings[1..]);
    if holes.is_empty() || fill == Fill::Bare {
        return vec![area(ring.clone(), fill)];
    }
    let pieces: Vec<Vec<_>> = if let Fill::Solid(_) = fill {
        let polygon = Polygon(rings.iter().map(|ring| ring.iter().map(|point| point.truncate()).collect()).collect());
        let points = rings.concat();
        polygon.triangulate().into_iter().map(|corners| corners.map(|corner| points[corner as usize]).into()).collect()
    } else {
        // Bars end at every edge that they meet, so each hole is joined to the ring by a slit of no width.
        let detours = holes.iter().flat_map(|hole| [&ring[..1], hole, &hole[..1]].concat());
        vec![detours.chain(ring.iter().copied()).collect()]
    };
    [area(ring.clone(), Fill::Bare)].into_iter().chain(pieces.into_iter().map(|piece| area(piece, fill))).collect()
}

impl ObjectInstance<'_> {
    /// Returns a corner's s, t and height above the reference line. For a local corner these are approximate.
    fn paint_place(&self, corner: &Corner) -> DVec3 {
        if !corner.is_local {
            return self.road_place(corner);
        }
        self.dimensions.place + DVec2::from_angle(self.object.turn.x).rotate(corner.place.truncate()).extend(0.0)
    }

    /// Corners that the file gives no heights of their own are laid on the road, with more points between them.
    fn painted_line(&self, corners: &[Corner]) -> Vec<DVec3> {
        let exact: Vec<_> =
            corners.iter().map(|corner| (self.node(corner).position, self.paint_place(corner))).collect();
        if corners.iter().any(|corner| corner.is_local && corner.place.z.abs() > SAME_CORNER) {
            return exact.into_iter().map(|(point, _)| point).collect();
        }
        let between = exact.windows(2).flat_map(|ends| {
            let steps = (ends[0].0.distance(ends[1].0) / STEP).ceil().clamp(1.0, MAX_STEPS);
            (0..steps as usize)
                .map(move |step| step as f64 / steps)
                .map(|fraction| (ends[0].0.lerp(ends[1].0, fraction), ends[0].1.lerp(ends[1].1, fraction)))
        });
        between
            .chain(exact.last().copied())
            .map(|(point, place)| point.with_z(paint_height(self.ground, place)))
            .collect()
    }

    pub fn is_painted(&self, outline: &Outline) -> bool {
        // A garage is a parking space with walls.
        let is_built = outline.finish.is_some() && !outline.is_flat();
        outline.is_painted
            || (self.kind.is_paint() && !is_built)
            || (*self.kind == Kind::Other && outline.is_flat() && outline.finish.is_none())
    }

    pub fn marking(&self, marking: &EdgeLine<Stroke>) -> Option<Part> {
        let points = inset(self.painted_line(&self.edge_corners(marking)), marking.insets);
        (points.len() > 1).then_some(Part::Line { points, stroke: marking.look })
    }

    fn stroke(&self) -> Stroke {
        let width = if self.words.have(&["stopline"]) { Stroke::STOP_LINE_WIDTH } else { LINE_WIDTH };
        let paint = if *self.kind == Kind::Other { Paint::Faint } else { self.words.paint() };
        Stroke { pattern: SHORT_DASHES.filter(|_| self.words.have(&["dashed"])), ..Stroke::solid(width, paint) }
    }

    /// `corners` do not return to the first. Stated markings replace what we would paint.
    fn painted_area(&self, corners: &[Corner], holes: &[&Outline], is_solid: bool) -> Vec<Part> {
        let rings = [corners].into_iter().chain(holes.iter().map(|hole| hole.ring()));
        let lines: Vec<_> = rings.map(|ring| self.painted_line(&[ring, &ring[..1]].concat())).collect();
        let edges = lines.iter().map(|line| Part::Line { points: line.clone(), stroke: self.stroke() });
        let rings: Vec<_> = lines.iter().map(|line| line[..line.len() - 1].to_vec()).collect();
        let area = |fill| fill_around(&rings, fill);
        match self.kind {
            _ if is_solid => area(Fill::Solid(self.words.paint())),
            _ if !self.object.markings.is_empty() => area(Fill::Bare),
            Kind::Crosswalk => area(Fill::Zebra),
            Kind::Parking => area(Fill::Bare).into_iter().chain(edges).collect(),
            Kind::Mark if self.words.have(&["hatch", "chevron", " area"]) => area(Fill::Hatched(self.words.paint())),
            Kind::Mark if !self.words.have(&["single", "symbol", "stencil"]) => area(Fill::Solid(self.words.paint())),
            _ => edges.collect(),
        }
    }

    pub fn painted_outline(&self, outline: &Outline, holes: &[&Outline]) -> Vec<Part> {
        let (first, last) = (&outline.corners[0], &outline.corners[outline.corners.len() - 1]);
        let returns = first.place.distance(last.place) < SAME_CORNER;
        let is_area_by_type = self.words.kind_is_stated() && !self.words.have(&["stopline"]);
        let corners = &outline.corners[..outline.corners.len() - usize::from(returns)];
        if corners.len() > 2 && (returns || outline.is_closed.unwrap_or(is_area_by_type || outline.is_painted)) {
            return self.painted_area(corners, holes, outline.is_painted);
        }
        let line = Part::Line { points: self.painted_line(&outline.corners), stroke: self.stroke() };
        self.object.markings.is_empty().then_some(line).into_iter().collect()
    }

    pub fn painted_box(&self) -> Vec<Part> {
        let (size, name) = (self.size(), self.object.name.as_str());
        let stencil = name.split_once('_').filter(|_| self.words.have(&["stencil_"])).map(|(_, text)| text);
        let text = stencil.or(Some(name).filter(|_| self.object.subtype.eq_ignore_ascii_case("text")));
        let model = match text.filter(|text| (1..=LONGEST_LETTERING).contains(&text.len())) {
            _ if *self.kind == Kind::Mark && self.words.have(&["arrow"]) => Model::Arrow(self.words.turns()),
            Some(text) => Model::Lettering(text.to_owned()),
            None if size.x * size.y > 0.0 => return self.painted_area(&self.box_corners(&Self::AROUND), &[], false),
            None if size.x + size.y > 0.0 => {
                let points = self.painted_line(&self.box_corners(&[[-0.5, -0.5], [0.5, 0.5]]));
                return vec![Part::Line { points, stroke: self.stroke() }];
            }
            None => {
                return vec![Part::Prop(Prop::marker(self.origin))];
            }
        };
        let size = if size.x * size.y > 0.0 { size.with_z(LINE_WIDTH) } else { DVec3::new(4.0, 1.0, LINE_WIDTH) };
        let position = self.origin.with_z(paint_height(self.ground, self.dimensions.place));
        vec![Part::Prop(Prop { model, position, rotation: self.rotation, size, clearance: 0.0 })]
    }
}
