//! How high the roads lie, roughly.

use glam::DVec3;
use rstar::{RTree, primitives::GeomWithData};

use crate::Network;

/// Roads may lie this far below the base height.
const DEEPEST_CUTTING: f64 = 3.0;
/// A lane's heights are known at about every this many metres of rise.
const HEIGHT_STEP: f64 = 0.25;
const MAX_STEPS: usize = 64;
/// A road passes under another if it is this much lower, and is looked for this far away.
const LOWEST_BRIDGE: f64 = 4.0;
const UNDERPASS_REACH: f64 = 30.0;
/// A point that is not this high over the lower road may only lack its height.
const LOWEST_HANGING: f64 = 1.0;

impl Network {
    /// Tells the height of the road that is nearest to a point in plan. Under a bridge, that is the lower road.
    pub fn road_heights(&self) -> impl Fn(DVec3) -> f64 + use<> {
        let points = self.lane_ids().flat_map(|lane| {
            let [start, end] = self[lane].range;
            let [first, middle, last] = [start, self[lane].middle(), end].map(|s| self.centre(lane, s).z);
            let rise = (middle - first).abs() + (last - middle).abs();
            let steps = ((rise / HEIGHT_STEP).ceil() as usize).clamp(2, MAX_STEPS);
            (0..=steps).map(move |step| self.centre(lane, start + (end - start) * step as f64 / steps as f64))
        });
        let tree = RTree::bulk_load(points.map(|point| GeomWithData::new([point.x, point.y], point.z)).collect());
        move |point| {
            let mut near = tree.nearest_neighbor_iter_with_distance_2([point.x, point.y]).take(MAX_STEPS);
            let Some((nearest, _)) = near.next() else { return point.z };
            let mut others = near.take_while(|(_, square)| nearest.data > point.z && square.sqrt() <= UNDERPASS_REACH);
            let highest = (point.z - LOWEST_HANGING).min(nearest.data - LOWEST_BRIDGE);
            let lower = others.find(|(other, _)| other.data <= highest);
            lower.map_or(nearest.data, |(other, _)| other.data)
        }
    }

    /// Gives the height of the low roads, judged at their ends and middles. One underpass does not set a whole town
    /// afloat.
    pub fn base_height(&self) -> f64 {
        Self::base_of(self.landmarks())
    }

    /// Gives the base height of some [`Self::landmarks`].
    pub fn base_of(landmarks: impl Iterator<Item = DVec3>) -> f64 {
        let mut heights: Vec<_> = landmarks.map(|point| point.z).collect();
        let (Some(lowest), sixth) = (heights.iter().copied().reduce(f64::min), heights.len() / 6) else { return 0.0 };
        roadlens_geometry::nth_number(&mut heights, sixth).min(lowest + DEEPEST_CUTTING)
    }

    /// Gives the start, middle and end of every section.
    pub fn landmarks(&self) -> impl Iterator<Item = DVec3> {
        self.sections.iter().filter(|section| !section.lanes.is_empty()).flat_map(|section| {
            let [start, end] = section.range();
            [start, start.midpoint(end), end].map(|s| section.centre(section.lanes.len() / 2, s))
        })
    }
}
