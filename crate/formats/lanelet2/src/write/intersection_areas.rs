//! Writes the `intersection_area` polygons that cover the lanelets of junctions.

use std::{
    collections::{BTreeMap, HashMap},
    io,
};

use glam::{DVec2, DVec3};
use roadlens_geometry::{Grid, polyline};
use roadlens_network::Side;
use rstar::{RTree, primitives::GeomWithData};

use super::{Writer, document::Id, movements::Movement, tagging::tags};

/// The outline of an area may lie this many metres from the lanelets' bounds.
const OUTLINE_TOLERANCE: f64 = 0.005;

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
    /// Writes an area for each part of a junction whose lanelets touch. Returns the area that each run lies in.
    pub(super) fn write_intersection_areas(
        &mut self,
        movements: &[Option<Movement>],
    ) -> io::Result<HashMap<usize, Id>> {
        let (layout, mut junctions, mut areas) = (self.layout, BTreeMap::<_, Vec<_>>::new(), HashMap::new());
        for run in (0..movements.len()).filter(|run| movements[*run].is_some()) {
            junctions.entry(self.network[layout.runs[run].lane].junction).or_default().push(run);
        }
        for runs in junctions.into_values() {
            let sides: Vec<_> = runs.iter().map(|run| Side::BOTH.map(|side| layout.points(*run, side))).collect();
            let ring = |[right, left]: &[Vec<DVec3>; 2]| right.iter().chain(left.iter().rev()).copied().collect();
            let middle = |sides: &[Vec<DVec3>; 2]| {
                let pairs =
                    (1..8).map(|step| sides.each_ref().map(|line| polyline::at_fraction(line, f64::from(step) / 8.0)));
                pairs.map(|[right, left]| right.midpoint(left).truncate()).collect::<Vec<_>>()
            };
            let mut open: Vec<_> = runs.iter().copied().zip(sides.iter().map(middle)).collect();
            for mut outline in united(&sides.iter().map(ring).collect::<Vec<_>>()) {
                let is_inside =
                    |(_, probes): &mut (usize, Vec<DVec2>)| probes.iter().any(|at| polyline::encloses(&outline, *at));
                let inside: Vec<_> = open.extract_if(.., is_inside).map(|(run, _)| run).collect();
                polyline::simplify(&mut outline, OUTLINE_TOLERANCE, |point| [*point]);
                if !inside.is_empty() {
                    // Lanelet2's polygons run clockwise.
                    outline.reverse();
                    let id = self.document.line(&outline, &tags([("type", "intersection_area"), ("area", "yes")]))?;
                    areas.extend(inside.into_iter().map(|run| (run, id)));
                }
            }
        }
        Ok(areas)
    }
}
