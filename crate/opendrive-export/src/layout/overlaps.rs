//! Finds where lanes for vehicles run over one another, as they do in forks, merges and crossings.

use glam::{DVec2, DVec3};
use roadlens_geometry::sort_numbers;
use roadlens_network::LaneId;
use rstar::{RTree, primitives::GeomWithData};

use super::graph::Group;
use crate::source_lanes::SourceLanes;

pub const STEP: f64 = 1.0;
/// Lanes overlap where their centres are nearer than this share of their mean width.
const NEAR: f64 = 0.75;
const MAX_REACH: f64 = 6.0;
const SAME_LEVEL: f64 = 1.5;
/// Lanes whose directions have a lower cosine are the two directions of one narrow street.
const ONCOMING: f64 = -0.95;
/// Lanes that are piled up are not tested each against each.
const MAX_NEAR: usize = 200;
const MAX_OTHERS: usize = 6;

/// One step along a lane.
struct Cell {
    lane: LaneId,
    s: f64,
    centre: DVec3,
    direction: DVec2,
    length: f64,
    width: f64,
}

/// A place on a lane, and the place on another that it lies on.
pub struct Overlap {
    pub s: f64,
    pub other: (LaneId, f64),
}

/// Each lane has its overlaps in order of s.
pub struct Overlaps(pub Vec<Vec<Overlap>>);

impl Cell {
    fn lies_on(&self, other: &Self) -> bool {
        let apart = self.centre - other.centre;
        apart.z.abs() < SAME_LEVEL
            && other.direction.dot(apart.truncate()).abs() <= 0.6 * other.length
            && other.direction.perp_dot(apart.truncate()).abs() < NEAR * self.width.midpoint(other.width)
            && self.direction.dot(other.direction) > ONCOMING
    }
}

impl Overlaps {
    pub fn new(lanes: &SourceLanes) -> Self {
        let (network, mut cells) = (lanes.network, Vec::new());
        for lane in lanes.ids().filter(|lane| network[*lane].kind.is_carriageway()) {
            let own = network.directed_lane(lane);
            let (stations, length) = lanes.steps(lanes.whole(own), STEP);
            cells.extend(stations.map(|s| {
                let at = network.measure(lane, s, 0.5);
                let direction = DVec2::from_angle(at.centre_heading) * own.sign();
                Cell { lane, s, centre: at.position, direction, length, width: at.width }
            }));
        }
        let place = |cell: &Cell| cell.centre.truncate().to_array();
        let tree = RTree::bulk_load(cells.iter().map(|cell| GeomWithData::new(place(cell), cell)).collect());
        let mut by_lane: Vec<Vec<_>> = network.lanes.iter().map(|_| Vec::new()).collect();
        for cell in &cells {
            let is_apart = |lane| lane != cell.lane && !network.linked_lanes(cell.lane).any(|linked| linked == lane);
            let near = tree.locate_within_distance(place(cell), (cell.width + STEP).min(MAX_REACH).powi(2));
            let under = near.take(MAX_NEAR).map(|it| it.data).filter(|it| cell.lies_on(it) && is_apart(it.lane));
            let overlaps = under.take(MAX_OTHERS).map(|other| Overlap { s: cell.s, other: (other.lane, other.s) });
            by_lane[cell.lane.index()].extend(overlaps);
        }
        by_lane.iter_mut().for_each(|overlaps| overlaps.sort_unstable_by(|a, b| a.s.total_cmp(&b.s)));
        Self(by_lane)
    }

    /// Gives the ranges along a group in which none of its lanes overlaps another, in metres and in order.
    pub fn free_ranges(&self, group: &Group) -> Vec<[f64; 2]> {
        let mut places = vec![-STEP, group.length() + STEP];
        for stretch in &group.stretches {
            let own = &self.0[stretch.lane().index()];
            let [first, past] = stretch.range.map(|s| own.partition_point(|overlap| overlap.s < s));
            places.extend(own[first..past].iter().map(|overlap| stretch.fraction_at(overlap.s) * group.length()));
        }
        sort_numbers(&mut places);
        let ranges = places.windows(2).map(|pair| [(pair[0] + STEP).max(0.0), pair[1] - STEP]);
        ranges.filter(|[from, to]| from < to).collect()
    }
}
