//! Finds the parts of junctions whose lanelets touch, and their outlines.

use std::collections::{BTreeMap, HashMap};

use glam::{DVec2, DVec3};
use roadlens_geometry::{Grid, polyline};
use roadlens_network::{End, LinkedLayout, Participant, Side};
use rstar::{RTree, primitives::GeomWithData};

use super::{Writer, movements::Movement};

/// A bound lies on an outline if it is nowhere further from it.
const ON_OUTLINE: f64 = 0.03;
/// Runs that share a corner are joined over this fraction of their length.
const GUSSET: f64 = 0.1;

/// A part of a junction whose lanelets touch.
pub struct Intersection {
    /// It runs anticlockwise, from its westernmost point.
    pub outline: Vec<DVec3>,
    /// These are all of its runs, with the shoulders, but for those of pedestrians.
    pub runs: Vec<usize>,
    /// These of them have a movement.
    pub turns: Vec<usize>,
}

impl Intersection {
    pub fn has_on_outline(&self, line: &[DVec3]) -> bool {
        let ring: Vec<_> = self.outline.iter().chain(self.outline.first()).map(|point| point.with_z(0.0)).collect();
        let middles = line.windows(2).map(|segment| segment[0].midpoint(segment[1]));
        middles.chain(line.iter().copied()).all(|point| polyline::distance(&ring, point.with_z(0.0)) <= ON_OUTLINE)
    }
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
}
