//! Chooses the likeliest lanes for all poses of a track at once.

use std::ops::RangeInclusive;

use crate::{
    emission::Observation,
    lanes::Lanes,
    neighbourhood::{Foot, Neighbourhood},
    transition,
};

/// A pose counts for the metres since the one before, within these. So neither a high rate nor a long wait outweighs
/// the links between lanes.
const WEIGHTS: RangeInclusive<f64> = 0.01..=4.0;
/// Poses without times need not follow one another at all.
const WEIGHT_WITHOUT_TIME: f64 = 4.0;
/// A way that costs this much more than the best is given up.
const BEAM: f64 = 150.0;

/// Gives nothing for a map without lanes.
pub fn likeliest<'a>(lanes: &'a Lanes, observations: &[Observation], has_times: bool) -> Option<Vec<Foot<'a>>> {
    let (mut neighbourhood, mut feet) = (Neighbourhood::new(lanes), Vec::new());
    // Each state has the index of the one before it on its best way.
    let mut states: Vec<(Foot, usize)> = Vec::new();
    let (mut latest, mut next): (Vec<(usize, f64)>, _) = (Vec::new(), Vec::new());
    for (index, observation) in observations.iter().enumerate() {
        let step = observation.point.distance(observations[index.saturating_sub(1)].point);
        let weight = if has_times { step.clamp(*WEIGHTS.start(), *WEIGHTS.end()) } else { WEIGHT_WITHOUT_TIME };
        neighbourhood.feet(observation.point, &mut feet);
        for (foot, own) in feet.iter().zip(observation.costs(&lanes.network, &feet)) {
            let mut best = (0, if latest.is_empty() { 0.0 } else { f64::MAX });
            for &(before, so_far) in &latest {
                // The cheapest come first, and no transition costs less than nothing.
                if so_far >= best.1 {
                    break;
                }
                let cost = so_far + transition::cost(lanes, &states[before].0, foot, step);
                best = if cost < best.1 { (before, cost) } else { best };
            }
            next.push((*foot, best.0, best.1 + weight * own));
        }
        next.sort_by(|a, b| a.2.total_cmp(&b.2));
        let least = next.first()?.2;
        latest.clear();
        for (foot, before, cost) in next.drain(..).filter(|(.., cost)| *cost <= least + BEAM) {
            latest.push((states.len(), cost - least));
            states.push((foot, before));
        }
    }
    let way = std::iter::successors(Some(latest.first()?.0), |state| Some(states[*state].1));
    let mut chosen: Vec<_> = way.take(observations.len()).map(|state| states[state].0).collect();
    chosen.reverse();
    Some(chosen)
}
