//! Where the records that shape a section start.

use crate::{ParametricLanes, Side, Strips};

impl ParametricLanes {
    pub(crate) fn named_starts(&self, slot: Option<usize>) -> Vec<(f64, &'static str)> {
        let (reference_line, range) = (&self.reference_line, self.range());
        let mut starts = Vec::new();
        let mut add = |name, more: &mut dyn Iterator<Item = f64>| starts.extend(more.map(|s| (s, name)));
        add("geometry", &mut reference_line.plan.starts_within(range));
        add("elevation", &mut reference_line.elevation.starts_within(range));
        add("superelevation", &mut reference_line.roll.starts_within(range));
        add("crossfall", &mut reference_line.crossfall.iter().flat_map(|side| side.starts_within(range)));
        let strips = reference_line.strips.iter().flat_map(Strips::profiles);
        add("cross-section surface", &mut strips.flat_map(|profile| profile.starts_within(range)));
        add("shape", &mut reference_line.relief.starts_within(range));
        add("lane offset", &mut reference_line.lane_offset.starts_within(range));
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
