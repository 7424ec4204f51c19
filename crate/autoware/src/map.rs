//! The primitives with their shapes and indexes, and the places of findings on them.

use std::ops::Deref;

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_lanelet2::primitives::{Element, Lanelet, Primitive, Primitives, Way};
use roadlens_source::{FindingSite, Findings};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::{codes::Code, graph::Graph};

/// The members of a regulatory element, and the lanelets that refer to it, lie within a box of this diagonal.
const MAX_SPREAD: f64 = 200.0;
/// This is far more than any real map has around one lanelet, and bounds the work on lanelets that are piled up.
const MAX_NEAR: usize = 1000;

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Point(usize),
    Way(&'a Way),
    Lanelet(usize),
    Element(&'a Element),
}

pub struct Map<'a> {
    primitives: &'a Primitives,
    findings: &'a Findings,
    /// Each lanelet has its outline in plan.
    pub outlines: Vec<Vec<DVec3>>,
    /// Each regulatory element has the lanelets that refer to it.
    pub referrers: Vec<Vec<usize>>,
    pub graph: Graph,
    tree: RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>,
}

impl Deref for Map<'_> {
    type Target = Primitives;

    fn deref(&self) -> &Primitives {
        self.primitives
    }
}

fn in_plan(primitives: &Primitives, points: &[usize]) -> Vec<DVec3> {
    points.iter().filter_map(|point| Some(primitives.points[*point].1?.with_z(0.0))).collect()
}

impl<'a> Map<'a> {
    pub fn new(primitives: &'a Primitives, findings: &'a Findings) -> Self {
        let outline = |lanelet: &Lanelet| -> Vec<_> {
            let [right, left] = lanelet.bounds.each_ref().map(|bound| in_plan(primitives, &bound.points));
            right.into_iter().chain(left.into_iter().rev()).collect()
        };
        let outlines: Vec<_> = primitives.lanelets.iter().map(outline).collect();
        let leaves = outlines.iter().enumerate().map(|(index, outline)| {
            let [min, max] = polyline::bounds(outline);
            GeomWithData::new(Rectangle::from_corners(min.to_array(), max.to_array()), index)
        });
        let mut referrers = vec![Vec::new(); primitives.elements.len()];
        for (index, lanelet) in primitives.lanelets.iter().enumerate() {
            lanelet.elements.iter().for_each(|element| referrers[*element].push(index));
        }
        let tree = RTree::bulk_load(leaves.collect());
        Self { primitives, findings, outlines, referrers, graph: Graph::new(primitives), tree }
    }

    /// The problem completes a sentence about the subject.
    pub fn report(&self, (rule, severity): Code, subject: Subject, problem: &str) {
        let first_point = |way: &Way| way.points.first().copied();
        let start = |lanelet: usize| self.lanelets[lanelet].bounds[0].points.first().copied();
        let (noun, prefix, own, point) = match subject {
            Subject::Point(point) => ("point", None, &self.points[point].0, Some(point)),
            Subject::Way(way) => ("way", Some("way:"), &way.own, first_point(way)),
            Subject::Lanelet(lanelet) => ("lanelet", Some(""), &self.lanelets[lanelet].own, start(lanelet)),
            Subject::Element(element) => {
                let of_way = element.ways.iter().find_map(|(_, way)| first_point(&self.ways[*way]));
                let point = of_way.or_else(|| start(element.lanelets.first()?.1));
                ("regulatory element", Some("signal:"), &element.own, point)
            }
        };
        let mut position = point.and_then(|point| self.points[point].1);
        if let Subject::Lanelet(lanelet) = subject {
            let [right, left] = self.bounds(lanelet).map(|bound| polyline::at_fraction(&bound, 0.5));
            position = position.map(|corner| right.midpoint(left).with_z(corner.z));
        }
        let item = prefix.map(|prefix| format!("{prefix}{}", own.id));
        let site = FindingSite { position: position.map(Into::into), item, ..own.span.into() };
        self.findings.report(severity, site, rule, format!("{noun} {} {problem}", own.id));
    }

    pub fn line(&self, points: &[usize]) -> Vec<DVec3> {
        in_plan(self, points)
    }

    /// Gives the right and the left bound.
    pub fn bounds(&self, lanelet: usize) -> [Vec<DVec3>; 2] {
        self.lanelets[lanelet].bounds.each_ref().map(|bound| self.line(&bound.points))
    }

    /// Gives the lines across the start and the end, each from right to left.
    pub fn ends(&self, lanelet: usize) -> [[DVec3; 2]; 2] {
        let [right, left] = self.bounds(lanelet);
        [[right[0], left[0]], [right[right.len() - 1], left[left.len() - 1]]]
    }

    pub fn tags(&self, lanelet: usize) -> &Primitive {
        &self.lanelets[lanelet].own
    }

    pub fn is_road(&self, lanelet: usize) -> bool {
        self.tags(lanelet).is("subtype", "road")
    }

    pub fn lanelets_of<'s>(&'s self, subtype: &'s str) -> impl Iterator<Item = usize> + 's {
        (0..self.lanelets.len()).filter(move |lanelet| self.tags(*lanelet).is("subtype", subtype))
    }

    /// Gives the lanelets whose boxes meet that of some points, in the order of the file.
    pub fn near(&self, points: &[DVec3]) -> Vec<usize> {
        let [min, max] = polyline::bounds(points);
        let found = self.tree.locate_in_envelope_intersecting(AABB::from_corners(min.to_array(), max.to_array()));
        roadlens_geometry::distinct(found.take(if points.is_empty() { 0 } else { MAX_NEAR }).map(|leaf| leaf.data))
    }

    pub fn ways_of<'s>(&'s self, kind: &'s str, is_polygon: bool) -> impl Iterator<Item = &'s Way> {
        self.ways.iter().filter(move |way| way.is_polygon == is_polygon && way.own.is("type", kind))
    }

    /// Gives each regulatory element of a subtype, with the lanelets that refer to it.
    pub fn elements_of<'s>(&'s self, subtype: &'s str) -> impl Iterator<Item = (&'s Element, &'s [usize])> {
        let all = self.elements.iter().zip(self.referrers.iter().map(Vec::as_slice));
        all.filter(move |(element, _)| element.own.is("subtype", subtype))
    }

    /// Gives the regulatory elements of a subtype that a lanelet refers to.
    pub fn elements_on(&self, lanelet: usize, subtype: &str) -> Vec<&Element> {
        let all = self.lanelets[lanelet].elements.iter().map(|element| &self.elements[*element]);
        all.filter(|element| element.own.is("subtype", subtype)).collect()
    }

    fn members(&self, element: &Element, role: &str, is_polygon: bool) -> Vec<&Way> {
        let ways = element.ways.iter().filter(|(own, _)| own == role).map(|(_, way)| &self.ways[*way]);
        ways.filter(|way| way.is_polygon == is_polygon).collect()
    }

    pub fn lines(&self, element: &Element, role: &str) -> Vec<&Way> {
        self.members(element, role, false)
    }

    pub fn polygons(&self, element: &Element, role: &str) -> Vec<&Way> {
        self.members(element, role, true)
    }

    /// Reports each line in a role that has another type.
    pub fn require_type(&self, code: Code, element: &Element, role: &str, kind: &str) {
        for line in self.lines(element, role).into_iter().filter(|line| !line.own.is("type", kind)) {
            let problem = format!("is the {role} of regulatory element {}; expected type={kind}", element.own.id);
            self.report(code, Subject::Way(line), &problem);
        }
    }

    /// Reports each of some ways that none of some elements has in one of some roles.
    pub fn require_use<'s>(
        &'s self,
        code: Code,
        ways: impl Iterator<Item = &'s Way>,
        subtype: Option<&str>,
        roles: &[&str],
    ) {
        let elements = self.elements.iter().filter(|it| subtype.is_none_or(|subtype| it.own.is("subtype", subtype)));
        let members = elements.flat_map(|element| &element.ways).filter(|(role, _)| roles.contains(&role.as_str()));
        let used: std::collections::HashSet<_> = members.map(|(_, way)| &self.ways[*way].own.id).collect();
        for way in ways.filter(|way| !used.contains(&way.own.id)) {
            let kind = way.own.tag("type").unwrap_or_default();
            self.report(code, Subject::Way(way), &format!("is a {kind} in no regulatory element; expected one for it"));
        }
    }

    pub fn require_compact(&self, code: Code, element: &Element, referrers: &[usize]) {
        let lanelets = element.lanelets.iter().map(|(_, lanelet)| lanelet).chain(referrers);
        let ways: Vec<_> = element.ways.iter().flat_map(|(_, way)| self.line(&self.ways[*way].points)).collect();
        let [min, max] = polyline::bounds(lanelets.flat_map(|lanelet| &self.outlines[*lanelet]).chain(&ways));
        if min.x <= max.x && min.distance(max) > MAX_SPREAD {
            let problem = format!(
                "spreads over {:.0} m with its members and lanelets; expected at most {MAX_SPREAD} m",
                min.distance(max)
            );
            self.report(code, Subject::Element(element), &problem);
        }
    }

    pub fn point_ids(&self, points: &[usize]) -> String {
        points.iter().map(|point| self.points[*point].0.id.as_str()).collect::<Vec<_>>().join(", ")
    }
}

pub fn in_role(element: &Element, role: &str) -> Vec<usize> {
    element.lanelets.iter().filter(|(own, _)| own == role).map(|(_, lanelet)| *lanelet).collect()
}

/// The validator takes neither a unit nor a decimal comma.
pub fn positive_number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number| *number > 0.0)
}
