//! A crosswalk is a lanelet, a polygon, and a regulatory element to which the lanelets that it crosses refer.

use std::{collections::BTreeSet, io};

use glam::{DVec2, DVec3};
use roadlens_geometry::{
    polyline::{self, area},
    sort_by_number,
};
use roadlens_network::{Control, ControlKind, Crosswalk, Item, LaneKind, Participant, Side};
use rstar::{RTree, primitives::GeomWithData};

use super::{Writer, document::Id, tagging::tags};

/// This many of an outline's longest edges are tried as the direction of its bounding rectangle.
const MAX_DIRECTIONS: usize = 32;
const MIN_SIZE: f64 = 0.1;
/// A crosswalk is searched for lanes in steps of this length.
const PROBE_SPACING: f64 = 1.0;
const MAX_PROBES: f64 = 100.0;
/// A pedestrian light stands within this distance of an end of its crosswalk.
const LIGHT_REACH: f64 = 10.0;
/// This is the cosine of the widest angle between such a light's direction and its crosswalk.
const LIGHT_FACING: f64 = 0.7;
const MAX_ENDS_COMPARED: usize = 32;

struct Crossing {
    /// The bounds are indexed by [`Side`].
    bounds: [Vec<DVec3>; 2],
    outline: Vec<DVec3>,
    crossed: BTreeSet<usize>,
    /// A crosswalk that is a lane has a run. One that is only painted has none.
    run: Option<usize>,
    /// These are indices into the controls.
    lights: Vec<usize>,
}

impl Crossing {
    fn ends(&self) -> [DVec3; 2] {
        [0.0, 1.0].map(|end| {
            polyline::at_fraction(&self.bounds[0], end).midpoint(polyline::at_fraction(&self.bounds[1], end))
        })
    }

    fn direction(&self) -> DVec2 {
        let [start, end] = self.ends();
        (end - start).truncate().normalize_or_zero()
    }
}

/// Returns four corners, anticlockwise: the outline's own if they fit it, or else those of its smallest rectangle.
fn quadrilateral(outline: &[DVec3]) -> Option<[DVec3; 4]> {
    let origin = outline.first()?.truncate();
    let mut edges: Vec<_> =
        outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| (b - a).truncate()).collect();
    sort_by_number(&mut edges, |edge| -edge.length());
    let rectangle = |axis: DVec2| {
        let points = outline.iter().map(|point| (point.truncate() - origin).rotate(DVec2::new(axis.x, -axis.y)));
        (axis, points.fold([DVec2::MAX, DVec2::MIN], |[min, max], point| [min.min(point), max.max(point)]))
    };
    let rectangles = edges.iter().take(MAX_DIRECTIONS).filter_map(|edge| edge.try_normalize()).map(rectangle);
    let size = |(_, [min, max]): &(DVec2, [DVec2; 2])| (max - min).element_product();
    let (axis, [min, max]) = rectangles.min_by(|a, b| size(a).total_cmp(&size(b)))?;
    let plan = [min, min.with_x(max.x), max, min.with_y(max.y)].map(|corner| origin + axis.rotate(corner));
    let own = plan.map(|corner| {
        let distance = |point: &DVec3| point.truncate().distance(corner);
        outline.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    });
    let is_convex = (0..4).all(|at| area(&[0, 1, 2].map(|step| own[(at + step) % 4])) > MIN_SIZE * MIN_SIZE / 4.0);
    let fills_outline = is_convex && area(&own) > 0.8 * area(outline).abs();
    let corners = if fills_outline { own } else { std::array::from_fn(|at| plan[at].extend(own[at].z)) };
    ((max - min).min_element() >= MIN_SIZE).then_some(corners)
}

/// Returns points all over the area between two lines.
fn probes([right, left]: &[Vec<DVec3>; 2]) -> Vec<DVec3> {
    let fractions = |length: f64| {
        let count = (length / PROBE_SPACING).ceil().clamp(1.0, MAX_PROBES);
        (0..=count as usize).map(move |step| 0.01 + 0.98 * step as f64 / count)
    };
    let cross_sections =
        fractions(polyline::length(right)).map(|at| [right, left].map(|line| polyline::at_fraction(line, at)));
    cross_sections
        .flat_map(|[right, left]| fractions(right.distance(left)).map(move |at| right.lerp(left, at)))
        .collect()
}

impl Writer<'_, '_> {
    fn crossed(&self, bounds: &[Vec<DVec3>; 2]) -> BTreeSet<usize> {
        probes(bounds).into_iter().flat_map(|probe| self.runs_under(probe)).collect()
    }

    /// Returns the direction in which a run passes a point.
    fn direction_near(&self, run: usize, point: DVec3) -> DVec2 {
        let points = &self.layout.bounds[self.layout.runs[run].bounds[0].index].points;
        let along = |(at, _): (usize, DVec3)| (points[at + 1] - points[at]).truncate().normalize_or_zero();
        polyline::nearest(points, point).map_or(DVec2::ZERO, along)
    }

    /// People walk across the traffic, or else along the longer side.
    fn painted(&self, Crosswalk { outline, .. }: &Crosswalk) -> Option<Crossing> {
        let [a, b, c, d] = quadrilateral(outline)?;
        let choices = [[vec![a, b], vec![d, c]], [vec![b, c], vec![a, d]]];
        let crossed = self.crossed(&choices[0]);
        let traffic: Vec<_> = crossed.iter().map(|run| self.direction_near(*run, a.midpoint(c))).collect();
        let score = |[right, _]: &[Vec<DVec3>; 2]| {
            let side = (right[1] - right[0]).truncate();
            let across: f64 = traffic.iter().map(|way| way.perp_dot(side.normalize_or_zero()).powi(2)).sum();
            side.length() * (across + 0.01)
        };
        let bounds = choices.into_iter().max_by(|a, b| score(a).total_cmp(&score(b)))?;
        Some(Crossing { bounds, outline: outline.clone(), crossed, run: None, lights: Vec::new() })
    }

    fn of_run(&self, run: usize) -> Crossing {
        let bounds = Side::BOTH.map(|side| self.layout.points(run, side));
        let outline = bounds[0].iter().chain(bounds[1].iter().rev()).copied().collect();
        let crossed = self.crossed(&bounds).into_iter().filter(|other| *other != run).collect();
        Crossing { bounds, outline, crossed, run: Some(run), lights: Vec::new() }
    }

    /// Gives each light to the nearest crosswalk that it faces along. Its own lanes, if any, are the pavements beside
    /// it.
    fn assign_lights(&self, crossings: &mut [Crossing]) {
        let ends = crossings.iter().enumerate();
        let ends =
            ends.flat_map(|(index, it)| it.ends().map(|end| GeomWithData::new(end.truncate().to_array(), index)));
        let tree = RTree::bulk_load(ends.collect());
        let is_for_pedestrians = |control: &Control| {
            control.control_kind == ControlKind::Light && control.who.first() == Some(Participant::Pedestrian)
        };
        for (index, control) in
            self.network.controls.controls.iter().enumerate().filter(|(_, it)| is_for_pedestrians(it))
        {
            let Some(head) = control.objects.iter().find_map(|id| self.network[*id].head()) else { continue };
            let (position, facing) = (head.position.truncate(), (head.rotation * DVec3::X).truncate());
            let near = tree.nearest_neighbor_iter(position.to_array()).take(MAX_ENDS_COMPARED);
            let mut near = near.take_while(|end| position.distance((*end.geom()).into()) <= LIGHT_REACH);
            if let Some(end) = near.find(|end| crossings[end.data].direction().dot(facing).abs() >= LIGHT_FACING) {
                crossings[end.data].lights.push(index);
            }
        }
    }

    /// Returns the id of the crosswalk's lanelet.
    fn write_crossing_lanelet(&mut self, crossing: &Crossing) -> io::Result<Id> {
        let mut elements = Vec::new();
        if !crossing.lights.is_empty() {
            let heads = self.write_heads(&crossing.lights, crossing.direction())?;
            elements.push(self.add_element(&heads, tags([("subtype", "traffic_light")]), crossing.run));
        }
        if let Some(run) = crossing.run {
            return Ok(run + 1);
        }
        let [right, left] =
            crossing.bounds.each_ref().map(|line| self.document.line(line, &tags([("type", "virtual")])));
        let own = tags([
            ("type", "lanelet"),
            ("subtype", "crosswalk"),
            ("location", "urban"),
            ("one_way", "no"),
            ("participant:pedestrian", "yes"),
        ]);
        let id = self.document.new_id();
        self.write_lanelet(id, [right?, left?], &elements, &own);
        Ok(id)
    }

    pub(super) fn write_crosswalks(&mut self) -> io::Result<()> {
        let (network, runs) = (self.network, &self.layout.runs);
        let lanes = (0..runs.len()).filter(|run| {
            network[runs[*run].lane].kind == LaneKind::Crosswalk
                && runs[*run].rules.main_user() == Participant::Pedestrian
        });
        let mut crossings: Vec<_> = lanes.map(|run| self.of_run(run)).collect();
        for crosswalk in &network.controls.crosswalks {
            let is_wanted = (self.conversion.is_wanted)(Item::Object(crosswalk.object));
            if let Some(crossing) = self.painted(crosswalk).filter(|it| is_wanted || !it.crossed.is_empty()) {
                crossings.push(crossing);
                self.written.insert(crosswalk.object);
            }
        }
        self.assign_lights(&mut crossings);
        for mut crossing in crossings {
            let lanelet = self.write_crossing_lanelet(&crossing)?;
            // Lanelet2's polygons run clockwise.
            if area(&crossing.outline) > 0.0 {
                crossing.outline.reverse();
            }
            let polygon =
                self.document.line(&crossing.outline, &tags([("type", "crosswalk_polygon"), ("area", "yes")]))?;
            let members = [("relation", "refers", lanelet), ("way", "crosswalk_polygon", polygon)];
            self.add_element(&members, tags([("subtype", "crosswalk")]), crossing.crossed);
        }
        Ok(())
    }
}
