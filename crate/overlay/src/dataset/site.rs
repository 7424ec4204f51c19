//! What a dataset needs to know of the map that it lies on.

use std::{cell::OnceCell, sync::Arc};

use glam::{DVec2, DVec3};
use roadlens_geo::Georeference;
use roadlens_network::{IndexedNetwork, Lane};
use roadlens_scene::Bounds;
use rstar::{RTree, primitives::GeomWithData};

const MIN_SPACING: f64 = 4.0;
const MAX_EDGE_POINTS: f64 = 200_000.0;
/// A lane sets the height within so many metres of it, and beyond that an elevation model does.
const LANE_REACH: f64 = 15.0;

pub struct Site {
    pub(super) network: Arc<IndexedNetwork>,
    pub(super) georeference: Option<Georeference>,
    /// Autoware's frame is given where it is not the map's.
    pub(super) ros_georeference: Option<Georeference>,
    /// The viewer draws flat ground at this height.
    pub(super) ground: f64,
    pub(super) bounds: Bounds,
    edges: OnceCell<RTree<GeomWithData<[f64; 2], f64>>>,
}

impl Site {
    pub fn new(
        network: Arc<IndexedNetwork>,
        [georeference, ros_georeference]: [Option<Georeference>; 2],
        ground: f64,
    ) -> Self {
        let bounds =
            Bounds::around(network.edge_points(f64::INFINITY)).unwrap_or(Bounds { min: DVec3::ZERO, max: DVec3::ZERO });
        Self { network, georeference, ros_georeference, ground, bounds, edges: OnceCell::new() }
    }

    pub(super) fn middle(&self) -> DVec2 {
        self.bounds.centre().truncate()
    }

    /// Gives the distance in plan from the map's bounds to those of some points.
    pub(super) fn gap_to(&self, points: impl IntoIterator<Item = DVec2>) -> Option<f64> {
        let own = Bounds::around(points.into_iter().map(|point| point.extend(0.0)))?;
        Some((own.min - self.bounds.max).max(self.bounds.min - own.max).truncate().max(DVec2::ZERO).length())
    }

    pub(super) fn lane_length(&self) -> f64 {
        self.network.lanes.iter().map(Lane::length).sum()
    }

    /// Gives the height of the nearest lane, or far from it that of the map's elevation model.
    pub(super) fn surface(&self, point: DVec2) -> f64 {
        let edges = self.edges.get_or_init(|| {
            let points = self.network.edge_points(MIN_SPACING.max(2.0 * self.lane_length() / MAX_EDGE_POINTS));
            RTree::bulk_load(
                points.into_iter().map(|point| GeomWithData::new(point.truncate().into(), point.z)).collect(),
            )
        });
        match (edges.nearest_neighbor(point.into()), &self.network.terrain) {
            (Some(edge), Some(land)) if point.distance((*edge.geom()).into()) > LANE_REACH => land.height(point),
            (edge, _) => edge.map_or(self.ground, |edge| edge.data),
        }
    }

    /// Tells whether places on Earth lie where they do on another version of the map.
    pub(super) fn has_frames_of(&self, other: &Self) -> bool {
        let places = |site: &Self| {
            [&site.georeference, &site.ros_georeference]
                .map(|frame| [DVec3::ZERO, DVec3::X].map(|step| frame.as_ref()?.geographic_3d(self.bounds.min + step)))
        };
        places(self) == places(other)
    }
}
