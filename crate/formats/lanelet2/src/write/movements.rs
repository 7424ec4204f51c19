//! Finds the movement, or way through a junction, that each run belongs to.

use glam::DVec2;
use roadlens_geometry::principal;
use roadlens_network::{DirectedRun, End, LinkedLayout, Network, Participants, RunPart, Side};

/// A movement that turns by fewer radians goes straight on.
const MIN_TURN: f64 = 0.5;
const MAX_RUNS_IN_MOVEMENT: usize = 16;
/// A narrower end has no trustworthy direction.
const MIN_WIDTH: f64 = 0.5;

/// The way through a junction that a run for motor vehicles is part of.
pub struct Movement {
    /// The junction is entered by this run.
    pub first: DirectedRun,
    pub start: DVec2,
    pub heading: DVec2,
    /// The turn is in radians, and positive to the left.
    pub turn: f64,
}

impl Movement {
    /// Returns the side that it turns to, or `None` if it goes straight on.
    pub fn side(&self) -> Option<Side> {
        (self.turn.abs() >= MIN_TURN).then_some(if self.turn > 0.0 { Side::Left } else { Side::Right })
    }

    pub fn direction(&self) -> &'static str {
        self.side().map_or("straight", |side| ["right", "left"][side as usize])
    }
}

/// A U-turn's change of heading can be told from its opposite only before it is wrapped.
fn turn_along(network: &Network, RunPart { directed_lane, range }: &RunPart) -> f64 {
    let heading = |end: End| network.measure(directed_lane.lane, range[end as usize], 0.5).centre_heading;
    let turn = heading(directed_lane.entry.opposite()) - heading(directed_lane.entry);
    if turn.abs() < 4.0 { turn } else { principal(turn) }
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
    // The ends lie square to the adjoining roads, so they also show any kink where the lanes meet.
    let kinks = if inward.length().min(outward.length()) < MIN_WIDTH {
        0.0
    } else {
        principal(inward.angle_to(outward) - bend)
    };
    let start = ends[0][0].midpoint(ends[0][1]).truncate();
    Some(Movement { first, start, heading: inward.normalize_or_zero(), turn: bend + kinks })
}

/// Returns the movement of each run, if it has one.
pub fn movements(network: &Network, layout: &LinkedLayout) -> Vec<Option<Movement>> {
    (0..layout.runs.len()).map(|run| movement(network, layout, run)).collect()
}
