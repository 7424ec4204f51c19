//! Carries values that change along a source lane over to a road's s.

use roadlens_geometry::{Piecewise, sort_numbers};
use roadlens_network::Network;

use crate::{
    shape::{Shape, Span},
    source_lanes::Stretch,
};

/// A value that holds for fewer metres is passed over.
const MIN_LENGTH: f64 = 0.02;

/// Makes records from values with their ranges, which are in order. The first record starts at 0.
pub fn records<T: PartialEq>(ranges: impl Iterator<Item = ([f64; 2], T)>) -> Piecewise<T> {
    let mut ranges: Vec<_> = ranges.collect();
    let longest = ranges.iter().map(|([from, to], _)| to - from).fold(0.0, f64::max);
    ranges.retain(|([from, to], _)| to - from >= MIN_LENGTH.min(longest));
    ranges.dedup_by(|later, earlier| later.1 == earlier.1);
    ranges.into_iter().enumerate().map(|(at, ([from, _], value))| (if at == 0 { 0.0 } else { from }, value)).collect()
}

/// Gives the records that hold within a range, each with its distance from its section's start. The first has none.
pub fn within<T>(records: &Piecewise<T>, [start, end]: [f64; 2], section: f64) -> impl Iterator<Item = (f64, &T)> {
    let margin = MIN_LENGTH.min((end - start) / 3.0);
    let spans = records.spans_within([start + margin, end - margin]).enumerate();
    spans.map(move |(at, ([from, _], value, _))| (if at == 0 { 0.0 } else { from - section }, value))
}

/// One lane of a road.
#[derive(Clone, Copy)]
pub struct RoadLane<'a> {
    pub network: &'a Network,
    pub shape: &'a Shape,
    pub spans: &'a [Span],
}

impl RoadLane<'_> {
    /// `changes` gives the source's s at which a value may change, and `value` the value at one.
    pub fn records<T: PartialEq>(
        &self,
        changes: impl Fn(Stretch) -> Vec<f64>,
        mut value: impl FnMut(Stretch, f64) -> T,
    ) -> Piecewise<T> {
        let mut ranges = Vec::new();
        for (index, &Span { stretch, range: [start, end], .. }) in self.spans.iter().enumerate() {
            let inner = changes(stretch).into_iter().filter(|s| stretch.range[0] < *s && *s < stretch.range[1]);
            let mut fractions: Vec<_> = inner.map(|s| stretch.fraction_at(s)).chain([0.0, 1.0]).collect();
            sort_numbers(&mut fractions);
            // The first span has only the end of its stretch.
            let origin = if index == 0 { end - stretch.length() } else { start };
            let road_s = |fraction: f64| match (fraction, origin + fraction * stretch.length()) {
                (0.0, _) => start,
                (1.0, _) => end,
                (_, near) => {
                    let point = self.network.centre(stretch.lane(), stretch.s_at(fraction));
                    let is_beyond = near < -stretch.length().min(10.0) || near > self.shape.frames.length() + 10.0;
                    if is_beyond { near } else { self.shape.frames.locate(point, near) }.max(start).min(end)
                }
            };
            for part in fractions.windows(2) {
                let range = [road_s(part[0]), road_s(part[1])];
                ranges.extend(
                    (range[0] < range[1]).then(|| (range, value(stretch, stretch.s_at(part[0].midpoint(part[1]))))),
                );
            }
        }
        records(ranges.into_iter())
    }
}
