//! The least and greatest values along a lane or a reference line, from the exact curves.

use glam::DVec3;
use roadlens_geometry::{Station, Tolerance, polyline};
use roadlens_network::{LaneId, Measure, Network, Road};

/// A smooth stretch is probed at least this often, and at most this far apart. The best probe is then refined.
const MIN_PARTS: f64 = 4.0;
const MAX_PARTS: f64 = 2000.0;
const LONGEST_PART: f64 = 2.5;
const REFINEMENTS: usize = 16;
/// A stretch is probed this far inside its ends, where the next record does not hold yet.
const INSET: f64 = 1e-7;
/// A gentler curve, per metre, is rounding noise on a straight.
const STRAIGHT: f64 = 1e-6;
/// Chords this fine are within four millionths of their arcs' length.
const FINE: Tolerance = Tolerance { distance: 0.001, heading: 0.01 };

/// A value, and the place where it is reached.
pub type Extreme = (f64, DVec3);

pub struct Extremes {
    pub length: f64,
    pub min_width: Extreme,
    pub max_width: Extreme,
    pub min_radius: Extreme,
    pub max_slope: Extreme,
}

/// Gives the greatest of each of some quantities, which are smooth between the breaks, and its s.
fn greatest<const N: usize>(breaks: &[f64], min_parts: f64, values: impl Fn(f64) -> [f64; N]) -> [(f64, f64); N] {
    // Each quantity has its best value, the s of that, and the probes on both sides of it.
    let mut best = [(f64::NEG_INFINITY, breaks[0], [breaks[0]; 2]); N];
    let stretches = breaks.windows(2).map(|ends| [ends[0] + INSET, ends[1] - INSET]).filter(|[from, to]| from < to);
    for [from, to] in stretches.chain([[breaks[0]; 2]]) {
        let parts = ((to - from) / LONGEST_PART).ceil().clamp(min_parts, MAX_PARTS);
        let step = (to - from) / parts;
        for s in (0..=parts as usize).map(|part| from + step * part as f64) {
            for (best, value) in best.iter_mut().zip(values(s)).filter(|(best, value)| *value > best.0 + 1e-9) {
                *best = (value, s, [(s - step).max(from), (s + step).min(to)]);
            }
        }
    }
    std::array::from_fn(|quantity| {
        let (mut value, mut s, [mut from, mut to]) = best[quantity];
        for _ in 0..REFINEMENTS {
            let [before, after] = [from, to].map(|end| s.midpoint(end)).map(|s| (values(s)[quantity], s));
            match () {
                () if before.0 > value + 1e-9 && before.0 >= after.0 => (to, (value, s)) = (s, before),
                () if after.0 > value + 1e-9 => (from, (value, s)) = (s, after),
                // Most lanes are alike all along.
                () if value - before.0.min(after.0) < 1e-8 => break,
                () => (from, to) = (before.1, after.1),
            }
        }
        (value, s)
    })
}

fn radius(curvature: f64) -> f64 {
    if curvature > STRAIGHT { curvature.recip() } else { f64::INFINITY }
}

pub fn of_lane(network: &Network, lane: LaneId) -> Extremes {
    let values = |s: f64| {
        let Measure { width, centre_curvature, slope, .. } = network.measure(lane, s, 0.5);
        [-width, width, centre_curvature.abs(), slope.abs()]
    };
    let min_parts = if network[network[lane].parts[0].0].is_sampled() { MIN_PARTS } else { 1.0 };
    let mut breaks = network.breaks(lane);
    breaks.extend((breaks.len() < 2).then_some(network[lane].range[1]));
    let [narrowest, widest, sharpest, steepest] =
        greatest(&breaks, min_parts, values).map(|(value, s)| (value, network.centre(lane, s)));
    Extremes {
        length: polyline::length(&network.centre_line(lane, FINE)),
        min_width: (-narrowest.0, narrowest.1),
        max_width: widest,
        min_radius: (radius(sharpest.0), sharpest.1),
        max_slope: steepest,
    }
}

/// Gives the least radius and the greatest slope of a road's reference line.
pub fn of_road(road: &Road) -> [Extreme; 2] {
    const STEP: f64 = 1e-3;
    let (line, range) = (&road.reference_line, [0.0, road.length]);
    let mut breaks: Vec<_> =
        line.plan.starts_within(range).chain(line.elevation.starts_within(range)).chain(range).collect();
    breaks.sort_unstable_by(f64::total_cmp);
    let point = |s: f64, range| line.point(Station::within(s, range), 0.0);
    let values = |s: f64| {
        let next = breaks.partition_point(|start| *start <= s).clamp(1, breaks.len() - 1);
        let smooth = [breaks[next - 1], breaks[next]];
        let [from, to] = [(s - STEP).max(smooth[0]), (s + STEP).min(smooth[1])];
        let rise = point(to, smooth).z - point(from, smooth).z;
        [line.pose(Station::within(s, range)).curvature.abs(), if from < to { rise.abs() / (to - from) } else { 0.0 }]
    };
    let [sharpest, steepest] = greatest(&breaks, MIN_PARTS, values).map(|(value, s)| (value, point(s, range)));
    [(radius(sharpest.0), sharpest.1), steepest]
}
