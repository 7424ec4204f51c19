//! What has changed between two versions of a map, in any formats. Internal: not a public interface.
//!
//! Pairs of values are indexed by [`OLD`] and [`NEW`]. Positions are in the frame of the new map.

mod alignment;
mod change;
mod comparison;
mod lanes;
mod links;
mod markings;
mod objects;
mod pairing;
mod polylines;
mod stops;

use glam::DVec3;
use roadlens_geo::Georeference;
use roadlens_geometry::Tolerance;
use roadlens_network::{IndexedNetwork, Network};

pub use self::change::{Change, ChangeKind, Subject};
use self::{alignment::Alignment, comparison::Comparison, pairing::Pairing};

pub const OLD: usize = 0;
pub const NEW: usize = 1;
/// A smaller move, in metres, is no change unless the user says so.
pub const USUAL_TOLERANCE: f64 = 0.05;
/// Maps do not hold their positions more finely.
const MIN_TOLERANCE: f64 = 0.001;
const DRAWN: Tolerance = Tolerance { distance: 0.02, heading: 0.1 };

#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub network: &'a IndexedNetwork,
    pub georeference: Option<&'a Georeference>,
    pub format: &'a str,
    /// The file has only latitudes and longitudes, so the origin is our own choice.
    pub is_frame_arbitrary: bool,
}

/// Gives the network of a version that does not exist.
pub fn no_map() -> IndexedNetwork {
    Network::default().into()
}

pub struct Diff {
    pub changes: Vec<Change>,
    alignment: Alignment,
}

impl Diff {
    pub fn new(versions: [Version; 2], tolerance: f64) -> Self {
        let tolerance = tolerance.max(MIN_TOLERANCE);
        let (alignment, of_map) = alignment::align(versions, tolerance);
        let comparison = &Comparison::new(versions, &alignment, tolerance);
        let pairing = &Pairing::new(comparison);
        let (counterparts, of_objects) = objects::compare(comparison, pairing);
        let mut changes = Vec::from_iter(of_map);
        changes.extend(lanes::compare(comparison, &counterparts));
        changes.extend(markings::compare(comparison, &counterparts));
        changes.extend(of_objects);
        if !comparison.has_one_format {
            changes.extend(stops::compare(comparison));
        }
        Self { changes, alignment }
    }

    /// Moves a point of the old map into the frame of the new one.
    pub fn to_new(&self, point: DVec3) -> DVec3 {
        self.alignment.to_new(point)
    }

    /// Gives the lines around what a change is about, in one of the versions.
    pub fn lines(&self, change: &Change, side: usize, network: &IndexedNetwork) -> Vec<Vec<DVec3>> {
        let mut lines = change.items[side].map(|item| network.item_lines(item, DRAWN)).unwrap_or_default();
        lines.iter_mut().flatten().filter(|_| side == OLD).for_each(|point| *point = self.to_new(*point));
        lines
    }
}
