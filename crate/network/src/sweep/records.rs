//! Where the records that shape a section start.

use crate::{Section, Shape, Side, Sweep};

impl Sweep {
    fn named_starts(&self, slot: Option<usize>) -> Vec<(f64, &'static str)> {
        let (spine, range) = (&self.spine, self.range());
        let mut starts = Vec::new();
        let mut add = |name, more: &mut dyn Iterator<Item = f64>| starts.extend(more.map(|s| (s, name)));
        add("geometry", &mut spine.plan.starts_within(range));
        add("elevation", &mut spine.elevation.starts_within(range));
        add("superelevation", &mut spine.roll.starts_within(range));
        add("crossfall", &mut spine.crossfall.iter().flat_map(|side| side.starts_within(range)));
        add("shape", &mut spine.relief.starts_within(range));
        add("lane offset", &mut spine.lane_offset.starts_within(range));
        let [right, left] = Side::BOTH.map(|side| &self.bands[side as usize][..]);
        // A lane is moved by those between it and the reference line.
        let stacks = match slot {
            None => [right, left],
            Some(slot) if slot < right.len() => [&right[..right.len() - slot], &[]],
            Some(slot) => [&[], &left[..=slot - right.len()]],
        };
        for band in stacks.into_iter().flatten() {
            add("width", &mut band.extent.profile().starts_within(range));
            add("height", &mut band.heights.starts_within(range));
        }
        starts
    }
}

impl Section {
    /// The records inside it that bear on one lane, or on any, each with its kind. Polylines have none.
    pub fn record_starts(&self, slot: Option<usize>) -> Vec<(f64, &'static str)> {
        match &self.shape {
            Shape::Sweep(sweep) => sweep.named_starts(slot),
            Shape::Ladder(_) => Vec::new(),
        }
    }
}
