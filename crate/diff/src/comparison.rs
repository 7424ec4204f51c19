use glam::DVec3;
use roadlens_network::{IndexedNetwork, Item, LaneId};

use crate::{Change, NEW, OLD, Subject, USUAL_TOLERANCE, Version, alignment::Alignment, change::Differences};

/// Two versions in one frame.
pub struct Comparison<'a> {
    pub networks: [&'a IndexedNetwork; 2],
    pub tolerance: f64,
    /// Across formats only the resolved meaning is compared, and not the words of the files.
    pub has_one_format: bool,
    alignment: &'a Alignment,
}

impl<'a> Comparison<'a> {
    pub fn new([old, new]: [Version<'a>; 2], alignment: &'a Alignment, tolerance: f64) -> Self {
        Self { networks: [old.network, new.network], tolerance, has_one_format: old.format == new.format, alignment }
    }

    /// Curves are sampled to this many metres.
    pub fn accuracy(&self) -> f64 {
        (self.tolerance / 25.0).clamp(0.0002, 0.002)
    }

    pub fn is_move(&self, distance: f64) -> bool {
        distance > self.tolerance + self.accuracy()
    }

    /// Some tools write sections of a few millimetres. They cannot be told apart, so links are followed through them.
    pub fn is_sliver(&self, side: usize, lane: LaneId) -> bool {
        self.networks[side][lane].length() <= self.tolerance.min(USUAL_TOLERANCE)
    }

    pub fn placed(&self, side: usize, point: DVec3) -> DVec3 {
        if side == OLD { self.alignment.to_new(point) } else { point }
    }

    pub fn edges(&self, side: usize, lane: LaneId, s: f64) -> [DVec3; 2] {
        self.networks[side].edges(lane, s).map(|point| self.placed(side, point))
    }

    pub fn change(&self, subject: Subject, items: [Option<Item>; 2], mut differences: Differences) -> Change {
        let position = |side: usize| Some(self.placed(side, self.networks[side].position(items[side]?)));
        differences.position = differences.position.or_else(|| position(NEW)).or_else(|| position(OLD));
        let names = [OLD, NEW].map(|side| items[side].map(|item| self.networks[side].item_name(item)));
        Change::new(subject, items, names, differences)
    }

    /// Makes the change for an item that only one version has.
    pub fn alone(&self, subject: Subject, side: usize, item: Item) -> Change {
        let items = [OLD, NEW].map(|each| (each == side).then_some(item));
        let mut change = self.change(subject, items, Differences::default());
        if let Some(kind) = self.networks[side].type_name(item).filter(|kind| !kind.is_empty()) {
            change.message += &format!(" ({kind})");
        }
        change
    }

    pub fn names(&self, side: usize, items: impl IntoIterator<Item = Item>) -> String {
        let names = roadlens_geometry::distinct(items).into_iter().map(|item| self.networks[side].item_name(item));
        names.collect::<Vec<_>>().join(", ")
    }
}
