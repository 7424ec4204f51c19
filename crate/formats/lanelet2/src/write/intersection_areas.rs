//! Writes the `intersection_area` polygons that cover the lanelets of junctions.

use std::{collections::HashMap, io};

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::Side;
use rstar::{RTree, primitives::GeomWithData};

use super::{
    Writer,
    bounds::{BESIDE, BORDER, WrittenBound},
    document::Id,
    intersections::Intersection,
    tagging::tags,
};

/// The outline of an area may lie this many metres from the lanelets' bounds.
const OUTLINE_TOLERANCE: f64 = 0.005;
/// A union moves its points by less than this.
const SAME_PLACE: f64 = 0.001;

/// A point of an outline, with the node that stands there if Autoware lets an area use it.
#[derive(Clone, Copy)]
struct Vertex {
    point: DVec3,
    node: Option<Id>,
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

impl Writer<'_, '_> {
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
