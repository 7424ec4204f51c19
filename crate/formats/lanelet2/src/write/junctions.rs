//! The ways through junctions, and the areas that they cover.

use std::{
    collections::{BTreeMap, HashMap},
    io,
};

use glam::{DVec2, DVec3};
use roadlens_geometry::{Grid, polyline};
use roadlens_network::{DirectedRun, End, LinkedLayout, Network, Participants, RunPart, Side};
use rstar::{RTree, primitives::GeomWithData};

use super::{Writer, document::Id, tagging::tags};

/// In radians. A way that bends less goes straight on.
const MIN_TURN: f64 = 0.5;
const MAX_RUNS_IN_MOVEMENT: usize = 16;
/// A narrower end has no trustworthy direction.
const MIN_WIDTH: f64 = 0.5;
/// In metres, how far the outline of an area may lie from the lanelets' bounds.
const OUTLINE_TOLERANCE: f64 = 0.005;

/// The way through a junction that a run for motor vehicles is part of.
pub struct Movement {
    /// The run by which it is entered.
    pub first: DirectedRun,
    pub start: DVec2,
    pub heading: DVec2,
    /// In radians, positive to the left.
    pub turn: f64,
}

impl Movement {
    /// Nothing where it goes straight on.
    pub fn side(&self) -> Option<Side> {
        (self.turn.abs() >= MIN_TURN).then_some(if self.turn > 0.0 { Side::Left } else { Side::Right })
    }

    pub fn direction(&self) -> &'static str {
        self.side().map_or("straight", |side| ["right", "left"][side as usize])
    }
}

fn wrapped(angle: f64) -> f64 {
    DVec2::from_angle(angle).to_angle()
}

/// A U-turn's change of heading can be told from its opposite only before it is wrapped.
fn turn_along(network: &Network, RunPart { directed_lane, range }: &RunPart) -> f64 {
    let heading = |end: End| network.measure(directed_lane.lane, range[end as usize], 0.5).centre_heading;
    let turn = heading(directed_lane.entry.opposite()) - heading(directed_lane.entry);
    if turn.abs() < 4.0 { turn } else { wrapped(turn) }
}

fn movement(network: &Network, layout: &LinkedLayout, run: usize) -> Option<Movement> {
    let junction_of = |run: usize| network[layout.runs[run].lane].junction;
    junction_of(run).filter(|_| layout.runs[run].rules.users.intersects(Participants::MOTOR_VEHICLES))?;
    let [before, after] = End::BOTH.map(|end| -> Vec<_> {
        let only = |way: &DirectedRun| match layout.beyond(*way, end) {
            [only] if junction_of(only.run) == junction_of(run) && only.run != run => Some(*only),
            _ => None,
        };
        std::iter::successors(Some(run.into()), only).take(MAX_RUNS_IN_MOVEMENT).collect()
    });
    let bend = |way: &DirectedRun| {
        let turn: f64 = layout.runs[way.run].parts.iter().map(|part| turn_along(network, part)).sum();
        if way.is_inverted { -turn } else { turn }
    };
    let (first, bend) = (before[before.len() - 1], before.iter().chain(&after[1..]).map(bend).sum::<f64>());
    let ends = [layout.corners(first, End::Start), layout.corners(after[after.len() - 1], End::End)];
    let [inward, outward] = ends.map(|[right, left]| (right - left).truncate().perp());
    // The ends lie square to the roads around, so they also tell of a kink where the lanes meet.
    let kinks =
        if inward.length().min(outward.length()) < MIN_WIDTH { 0.0 } else { wrapped(inward.angle_to(outward) - bend) };
    let start = ends[0][0].midpoint(ends[0][1]).truncate();
    Some(Movement { first, start, heading: inward.normalize_or_zero(), turn: bend + kinks })
}

/// For each run.
pub fn movements(network: &Network, layout: &LinkedLayout) -> Vec<Option<Movement>> {
    (0..layout.runs.len()).map(|run| movement(network, layout, run)).collect()
}

/// The outer rings of the union of some anticlockwise ones. Each point has the height of the nearest given one.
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
    /// An area for each part of a junction whose lanelets touch. Gives the one that each run lies in.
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
                polyline::thin_out(&mut outline, OUTLINE_TOLERANCE, |point| [*point]);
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
