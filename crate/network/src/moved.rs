//! Compares the surfaces of two versions of a network.

use std::sync::Arc;

use crate::{Network, ReferenceLine, Shape};

/// The ground is left out, since all lines of a network have the same one.
fn is_same_line(line: &ReferenceLine, other: &ReferenceLine) -> bool {
    let ReferenceLine { plan, elevation, roll, lane_offset, crossfall, relief, strips, floor, ground: _ } = line;
    (plan, elevation, roll, lane_offset) == (&other.plan, &other.elevation, &other.roll, &other.lane_offset)
        && (crossfall, relief, strips, floor) == (&other.crossfall, &other.relief, &other.strips, &other.floor)
}

impl Network {
    /// Tells for each section whether its surface differs from that of the section with its index in `earlier`.
    /// Gives nothing if the two have other numbers of sections, or lie on other land.
    pub fn moved_sections(&self, earlier: &Self) -> Option<Vec<bool>> {
        // The sections of a road follow one another, so its line is compared once.
        let mut compared = None;
        let mut is_same = |shapes: (&Shape, &Shape)| match shapes {
            (Shape::ParametricLanes(own), Shape::ParametricLanes(other)) => {
                let lines = [&own.reference_line, &other.reference_line];
                let key = lines.map(Arc::as_ptr);
                compared.take_if(|(known, _)| *known != key);
                let (_, is_same_line) = *compared.get_or_insert_with(|| (key, is_same_line(lines[0], lines[1])));
                is_same_line && own.range() == other.range() && own.bands == other.bands
            }
            (Shape::PolylineLane(own), Shape::PolylineLane(other)) => own == other,
            _ => false,
        };
        let has_same_land = (&self.drape, &self.terrain) == (&earlier.drape, &earlier.terrain);
        let pairs = self.sections.iter().zip(earlier.sections.iter());
        (has_same_land && self.sections.len() == earlier.sections.len())
            .then(|| pairs.map(|(own, other)| !is_same((&own.shape, &other.shape))).collect())
    }
}
