//! Divides a road into lane sections.

use std::ops::Range;

use crate::shape::Shape;

/// A shorter section joins its neighbour.
const MIN_LENGTH: f64 = 0.1;
/// A stop that is no further from the start of its section needs none of its own.
const SAME_STOP: f64 = 0.4;

#[derive(Clone)]
pub struct Section {
    pub range: [f64; 2],
    /// These are indices into each lane's spans.
    pub spans: Range<usize>,
}

/// A section starts wherever one source lane follows another, and at each of the given stops, since a signal in a
/// junction is taken to stop traffic before its lane.
pub fn sections(shape: &Shape, stops: &[f64]) -> Vec<Section> {
    let (spans, length) = (&shape.spans, shape.frames.length());
    let mut sections = vec![Section { range: [0.0, length], spans: 1..spans[0].len() - 1 }];
    for step in 2..spans[0].len() - 1 {
        let s = spans.iter().map(|lane| lane[step].range[0]).sum::<f64>() / spans.len() as f64;
        let last = sections.len() - 1;
        let is_new = spans.iter().any(|lane| lane[step].stretch.lane() != lane[step - 1].stretch.lane());
        if is_new && (s - sections[last].range[0]).min(length - s) >= MIN_LENGTH {
            sections.push(Section { range: [s, length], spans: step..sections[last].spans.end });
            (sections[last].range[1], sections[last].spans.end) = (s, step);
        }
    }
    // A stop at the very end still needs a section of its own, or it would hold at the start.
    for stop in stops.iter().map(|stop| stop.min(length - 1.5 * MIN_LENGTH)) {
        let at = sections.partition_point(|section| section.range[0] <= stop).saturating_sub(1);
        let [start, end] = sections[at].range;
        if stop - start > SAME_STOP {
            if end - stop >= MIN_LENGTH {
                sections.insert(at, sections[at].clone());
            }
            (sections[at].range[1], sections[at + 1].range[0]) = (stop, stop);
        }
    }
    sections
}
