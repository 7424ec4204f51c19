//! Writes the `intersection_area` polygons that cover the lanelets of junctions.

use std::{
    collections::{BTreeMap, HashMap},
    io,
};

use glam::{DVec2, DVec3};
use roadlens_geometry::{Grid, polyline};
use roadlens_network::{End, LinkedLayout, Participant, Side};
use rstar::{RTree, primitives::GeomWithData};

use super::{
    Writer,
    bounds::{BESIDE, BORDER, WrittenBound},
    document::Id,
    movements::Movement,
    tagging::tags,
};

/// The outline of an area may lie this many metres from the lanelets' bounds.
const OUTLINE_TOLERANCE: f64 = 0.005;
/// A bound lies on an outline if it is nowhere further from it.
const ON_OUTLINE: f64 = 0.03;
/// Runs that share a corner are joined over this fraction of their length.
const GUSSET: f64 = 0.1;
/// A union moves its points by less than this.
const SAME_PLACE: f64 = 0.001;

/// A part of a junction whose lanelets touch.
pub struct Intersection {
    /// It runs anticlockwise, from its westernmost point.
    outline: Vec<DVec3>,
    /// These are all of its runs, with the shoulders, but for those of pedestrians.
    pub runs: Vec<usize>,
    /// These of them have a movement.
    pub turns: Vec<usize>,
}

/// A point of an outline, with the node that stands there if Autoware lets an area use it.
#[derive(Clone, Copy)]
struct Vertex {
    point: DVec3,
    node: Option<Id>,
}

impl Intersection {
    pub fn has_on_outline(&self, line: &[DVec3]) -> bool {
        let ring: Vec<_> = self.outline.iter().chain(self.outline.first()).map(|point| point.with_z(0.0)).collect();
        let middles = line.windows(2).map(|segment| segment[0].midpoint(segment[1]));
        middles.chain(line.iter().copied()).all(|point| polyline::distance(&ring, point.with_z(0.0)) <= ON_OUTLINE)
    }
}

/// Fills the holes and cracks that touch an anticlockwise outline in one point.
fn without_holes(outline: impl Iterator<Item = Vertex>) -> Vec<Vertex> {
    let mut kept = Vec::<Vertex>::new();
    for next in outline {
        if let Some(earlier) = kept.iter().position(|vertex| vertex.point.truncate() == next.point.truncate()) {
            let enclosed: Vec<_> = kept[earlier..].iter().map(|vertex| vertex.point).collect();
            if polyline::area(&enclosed) < SAME_PLACE {
                kept.truncate(earlier);
            }
        }
        kept.push(next);
    }
    kept
}

/// Spans the notches between the nodes of a closed, anticlockwise outline. The result does not repeat its start.
fn spanned(outline: &[Vertex]) -> Vec<Vertex> {
    let mut kept = Vec::<Vertex>::new();
    for next in outline {
        while let [.., before, Vertex { point, node: None }] = kept[..]
            && polyline::area(&[before.point, point, next.point]) <= 0.0
        {
            kept.pop();
        }
        kept.push(*next);
    }
    let mut simplified = Vec::<Vertex>::new();
    let nodes = (1..kept.len()).filter(|index| kept[*index].node.is_some() || index + 1 == kept.len());
    let ends: Vec<_> = [0].into_iter().chain(nodes).collect();
    for pair in ends.windows(2) {
        let mut part = kept[pair[0]..=pair[1]].to_vec();
        polyline::simplify(&mut part, OUTLINE_TOLERANCE, |vertex| [vertex.point.with_z(0.0)]);
        simplified.extend(&part[..part.len() - 1]);
    }
    simplified
}

/// Returns triangles that join the runs which share a corner, since they may touch nowhere else.
fn gussets(layout: &LinkedLayout, runs: &[usize], sides: &[[Vec<DVec3>; 2]]) -> Vec<Vec<DVec3>> {
    let (mut last_at, mut triangles) = (HashMap::new(), Vec::new());
    for (run, [right, left]) in runs.iter().zip(sides) {
        for (end, fraction) in End::BOTH.into_iter().zip([GUSSET, 1.0 - GUSSET]) {
            let inside = polyline::at_fraction(right, fraction).midpoint(polyline::at_fraction(left, fraction));
            let (knots, corners) = (layout.knots((*run).into(), end), layout.corners((*run).into(), end));
            for (knot, corner) in knots.into_iter().zip(corners) {
                let Some(other) = last_at.insert(knot, inside) else { continue };
                let is_anticlockwise = polyline::area(&[corner, inside, other]) > 0.0;
                triangles.push(if is_anticlockwise {
                    vec![corner, inside, other]
                } else {
                    vec![corner, other, inside]
                });
            }
        }
    }
    triangles
}

/// Returns the outer rings of the union of anticlockwise rings. Each point has the height of the nearest input point.
fn united(rings: &[Vec<DVec3>]) -> Vec<Vec<DVec3>> {
    let plans: Vec<Vec<_>> = rings.iter().map(|ring| ring.iter().map(|point| point.truncate()).collect()).collect();
    let widen = |[min, max]: [DVec2; 2], point: &DVec2| [min.min(*point), max.max(*point)];
    let [min, max] = plans.iter().flatten().fold([DVec2::MAX, DVec2::MIN], widen);
    let heights = rings.iter().flatten().map(|point| GeomWithData::new(point.truncate().to_array(), point.z));
    let (grid, heights) = (Grid::covering(min, max), RTree::bulk_load(heights.collect()));
    let raised = |point: &DVec2| point.extend(heights.nearest_neighbor(point.to_array()).map_or(0.0, |near| near.data));
    grid.polygons(&grid.union(&plans, 0.0)).map(|polygon| polygon.0[0].iter().map(raised).collect()).collect()
}

impl Writer<'_, '_> {
    pub(super) fn intersections(&self, movements: &[Option<Movement>]) -> Vec<Intersection> {
        let (layout, mut junctions, mut found) = (self.layout, BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (index, run) in layout.runs.iter().enumerate() {
            let junction = self.network[run.lane].junction.filter(|_| run.rules.main_user() != Participant::Pedestrian);
            junction.into_iter().for_each(|junction| junctions.entry(junction).or_default().push(index));
        }
        for runs in junctions.into_values() {
            let sides: Vec<_> = runs.iter().map(|run| Side::BOTH.map(|side| layout.points(*run, side))).collect();
            let ring = |[right, left]: &[Vec<DVec3>; 2]| right.iter().chain(left.iter().rev()).copied().collect();
            let middle = |sides: &[Vec<DVec3>; 2]| {
                let pairs =
                    (1..8).map(|step| sides.each_ref().map(|line| polyline::at_fraction(line, f64::from(step) / 8.0)));
                pairs.map(|[right, left]| right.midpoint(left).truncate()).collect::<Vec<_>>()
            };
            let rings: Vec<_> = sides.iter().map(ring).chain(gussets(layout, &runs, &sides)).collect();
            let mut open: Vec<_> = runs.iter().copied().zip(sides.iter().map(middle)).collect();
            for mut outline in united(&rings) {
                let is_inside =
                    |(_, probes): &mut (usize, Vec<DVec2>)| probes.iter().any(|at| polyline::encloses(&outline, *at));
                let runs: Vec<_> = open.extract_if(.., is_inside).map(|(run, _)| run).collect();
                let turns: Vec<_> = runs.iter().copied().filter(|run| movements[*run].is_some()).collect();
                let west = (0..outline.len()).min_by(|a, b| outline[*a].x.total_cmp(&outline[*b].x));
                outline.rotate_left(west.unwrap_or(0));
                found.extend((!turns.is_empty()).then_some(Intersection { outline, runs, turns }));
            }
        }
        found
    }

    /// Autoware lets an area use the corners of lanelets, and the nodes of road borders.
    fn vertices(&self, intersection: &Intersection, written: &[WrittenBound]) -> Vec<Vertex> {
        let mut nodes = Vec::new();
        for &run in &intersection.runs {
            for index in self.layout.runs[run].bounds.map(|bound| bound.index) {
                let (points, bound) = (&self.layout.bounds[index].points, &written[index]);
                let is_corner = |at: usize| (at == 0 || at + 1 == points.len()) && intersection.turns.contains(&run);
                let usable = (0..points.len()).filter(|at| bound.is_border || is_corner(*at));
                let vertices = usable.map(|at| Vertex { point: points[at], node: Some(bound.nodes[at]) });
                nodes.extend(vertices.map(|vertex| GeomWithData::new(vertex.point.truncate().to_array(), vertex)));
            }
        }
        let nodes = RTree::bulk_load(nodes);
        let vertex = |point: &DVec3| {
            let nearest = nodes.nearest_neighbor(point.truncate().to_array()).map(|node| node.data);
            let there = nearest.filter(|node| (node.point - point).truncate().length() <= SAME_PLACE);
            there.unwrap_or(Vertex { point: *point, node: None })
        };
        let around = intersection.outline.iter().chain(intersection.outline.first());
        let mut exact = without_holes(around.map(vertex));
        let vertices = spanned(&exact);
        let ring: Vec<_> = vertices.iter().chain(vertices.first()).map(|vertex| vertex.point).collect();
        exact.pop();
        if polyline::crosses_itself(&ring) { exact } else { vertices }
    }

    /// Where the outline follows no one bound, it has nodes of its own, and is itself the border of the road.
    fn write_area(&mut self, vertices: &[Vertex]) -> io::Result<Id> {
        let node = |vertex: &Vertex| vertex.node.map_or_else(|| self.document.node(vertex.point), Ok);
        let mut nodes = vertices.iter().map(node).collect::<io::Result<Vec<_>>>()?;
        let count = vertices.len();
        let first = vertices.iter().position(|vertex| vertex.node.is_some()).unwrap_or(0);
        let ends: Vec<_> = (first..=first + count).filter(|at| vertices[at % count].node.is_some()).collect();
        for pair in ends.windows(2).filter(|pair| pair[1] - pair[0] > 1) {
            let part = (pair[0]..=pair[1]).map(|at| (vertices[at % count].point, nodes[at % count]));
            let (line, own): (Vec<_>, Vec<_>) = part.unzip();
            if self.is_clear(&line, Side::Right, BESIDE) {
                self.document.way(&own, &tags([("type", BORDER)]));
            }
        }
        // Lanelet2's polygons run clockwise.
        nodes.reverse();
        Ok(self.document.way(&nodes, &tags([("type", "intersection_area"), ("area", "yes")])))
    }

    /// Returns the area that each run with a movement lies in.
    pub(super) fn write_intersection_areas(
        &mut self,
        intersections: &[Intersection],
        written: &[WrittenBound],
    ) -> io::Result<HashMap<usize, Id>> {
        let mut areas = HashMap::new();
        for intersection in intersections {
            let vertices = self.vertices(intersection, written);
            if vertices.len() > 2 {
                let id = self.write_area(&vertices)?;
                areas.extend(intersection.turns.iter().map(|run| (*run, id)));
            }
        }
        Ok(areas)
    }
}
