//! Keeps the quads around a track's latest pose, so that the index is asked only every few metres.

use std::ops::Range;

use glam::DVec2;
use roadlens_network::{LaneId, Quad};

use crate::lanes::Lanes;

/// A pose may be on a lane that is this many metres further from it than the nearest.
const MAX_MISS: f64 = 1.5;
/// The quads serve for any point this near to the one that they were found for.
const SLACK: f64 = 2.0;
const MAX_LANES: usize = 24;

/// The place on a lane that is nearest to a point.
#[derive(Clone, Copy)]
pub struct Foot<'a> {
    pub lane: LaneId,
    pub quad: &'a Quad,
    pub distance: f64,
}

pub struct Neighbourhood<'a> {
    lanes: &'a Lanes,
    anchor: Option<DVec2>,
    /// These ranges of quads are in order, and do not overlap.
    runs: Vec<(LaneId, Range<usize>)>,
}

impl<'a> Neighbourhood<'a> {
    pub fn new(lanes: &'a Lanes) -> Self {
        Self { lanes, anchor: None, runs: Vec::new() }
    }

    fn gather(&mut self, point: DVec2, radius: f64) {
        let (lanes, network) = (self.lanes, &self.lanes.network);
        self.runs.clear();
        self.runs.extend(network.lane_index().near(network, point, radius).map(|(lane, [from, to])| {
            let quads = lanes.quads(lane);
            (
                lane,
                quads.partition_point(|quad| quad.range[1] <= from)..quads.partition_point(|quad| quad.range[0] < to),
            )
        }));
        self.runs.sort_unstable_by_key(|(lane, range)| (*lane, range.start));
        self.runs.dedup_by(|(lane, next), (earlier_lane, earlier)| {
            let is_joined = lane == earlier_lane && next.start <= earlier.end;
            if is_joined {
                earlier.end = earlier.end.max(next.end);
            }
            is_joined
        });
    }

    fn quads(&self) -> impl Iterator<Item = (LaneId, &'a Quad, bool)> {
        let lanes = self.lanes;
        self.runs.iter().flat_map(move |(lane, range)| {
            let quads = lanes.quads(*lane);
            range.clone().map(move |index| (*lane, &quads[index], index == 0 || index + 1 == quads.len()))
        })
    }

    fn move_to(&mut self, point: DVec2) {
        if self.anchor.is_some_and(|anchor| anchor.distance_squared(point) <= SLACK * SLACK) {
            return;
        }
        self.anchor = Some(point);
        // On a road, each later point has a lane within the slack, and so its nearest within twice that.
        self.gather(point, SLACK + MAX_MISS.max(SLACK));
        if self.quads().any(|(_, quad, _)| quad.distance(point) == 0.0) {
            return;
        }
        let network = &self.lanes.network;
        if self.runs.is_empty() {
            self.gather(point, network.lane_index().first_radius(network, point).unwrap_or(0.0));
        }
        let least = self.quads().map(|(_, quad, _)| quad.distance(point)).reduce(f64::min);
        self.gather(point, least.unwrap_or(0.0) + MAX_MISS + 2.0 * SLACK);
    }

    /// Gives the nearest place on each lane that a point may be on. The list is empty only for a map without lanes.
    pub fn feet(&mut self, point: DVec2, feet: &mut Vec<Foot<'a>>) {
        self.move_to(point);
        // Most points are on a lane, and for those only the quads abreast of them matter.
        for tries_all in [false, true] {
            feet.clear();
            for (lane, quad, is_end) in self.quads() {
                let [start, end] = quad.ahead_of_ends(point);
                if !(tries_all || is_end || start * end <= 0.0) {
                    continue;
                }
                let foot = Foot { lane, quad, distance: quad.distance(point) };
                match feet.last_mut().filter(|last| last.lane == lane) {
                    Some(last) if foot.distance < last.distance => *last = foot,
                    Some(_) => {}
                    None => feet.push(foot),
                }
            }
            if feet.iter().any(|foot| foot.distance == 0.0) {
                break;
            }
        }
        feet.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let farthest = feet.first().map_or(0.0, |nearest| nearest.distance + MAX_MISS);
        feet.truncate(feet.partition_point(|foot| foot.distance <= farthest).min(MAX_LANES));
    }
}
