//! How high the roads lie, roughly.

use glam::DVec3;
use rstar::{RTree, primitives::GeomWithData};

use crate::Network;

/// Roads may lie this far below the base height.
const DEEPEST_CUTTING: f64 = 3.0;

impl Network {
    /// Tells the height of the lane whose start, middle or end is nearest to a point in plan.
    pub fn road_heights(&self) -> impl Fn(DVec3) -> f64 + use<> {
        let points = self.lane_ids().flat_map(|lane| {
            let [start, end] = self[lane].range;
            [start, self[lane].middle(), end].map(|s| self.centre(lane, s))
        });
        let tree = RTree::bulk_load(points.map(|point| GeomWithData::new([point.x, point.y], point.z)).collect());
        move |point| tree.nearest_neighbor([point.x, point.y]).map_or(point.z, |nearest| nearest.data)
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
