//! Gives lanelets that lie side by side in a junction one bound, though they come from different roads.

use std::collections::BTreeMap;

use glam::DVec3;
use roadlens_geometry::polyline;
use roadlens_network::{LinkedLayout, Network, Participant, RunBound, Side};

/// Bounds with the same ends are one line if they are nowhere further apart. Each then moves by half of it.
const MAX_APART: f64 = 0.5;
/// A bound is compared with this many others that have its ends.
const MAX_COMPARED: usize = 16;

/// Gives the greatest distance from a point of either line to the other line.
fn apart(a: &[DVec3], b: &[DVec3]) -> f64 {
    let from = |own: &[DVec3], other| own.iter().map(|at| polyline::distance(other, *at)).fold(0.0, f64::max);
    from(a, b).max(from(b, a))
}

/// Makes a run's bound that of its neighbour too, midway between the two. Returns false if they are too far apart.
fn share(layout: &mut LinkedLayout, [(run, side), (other, other_side)]: [(usize, Side); 2]) -> bool {
    let [own, theirs] = [layout.runs[run].bounds[side as usize], layout.runs[other].bounds[other_side as usize]];
    let gone = layout.bounds[theirs.index].clone();
    let kept = &mut layout.bounds[own.index];
    let is_turned = kept.knots != gone.knots;
    let run_alike = (own.is_reversed != theirs.is_reversed) == is_turned;
    let distance = apart(&kept.points, &gone.points);
    // Lanelets on the same side of a line lie over one another.
    if run_alike == (side == other_side) || distance > MAX_APART {
        return false;
    }
    let (finer, coarser) =
        if kept.points.len() < gone.points.len() { (&gone.points, &kept.points) } else { (&kept.points, &gone.points) };
    let mut middle: Vec<_> = finer
        .iter()
        .map(|point| polyline::nearest(coarser, *point).map_or(*point, |(_, foot)| point.midpoint(foot)))
        .collect();
    if middle[0].distance(kept.points[0]) > middle[middle.len() - 1].distance(kept.points[0]) {
        middle.reverse();
    }
    kept.points = middle;
    kept.shift = kept.shift.max(gone.shift) + distance / 2.0;
    kept.crossings = run_alike.then_some([false; 2]);
    if kept.lines.is_empty() {
        kept.lines = if is_turned { gone.lines.into_iter().rev().collect() } else { gone.lines };
    }
    layout.runs[other].bounds[other_side as usize] =
        RunBound { index: own.index, is_reversed: theirs.is_reversed != is_turned };
    true
}

pub fn share_in_junctions(network: &Network, layout: &mut LinkedLayout) {
    let mut users = vec![0; layout.bounds.len()];
    layout.runs.iter().flat_map(|run| run.bounds).for_each(|bound| users[bound.index] += 1);
    let mut by_ends = BTreeMap::<_, Vec<_>>::new();
    for (index, run) in layout.runs.iter().enumerate() {
        if network[run.lane].junction.is_none() || run.rules.main_user() == Participant::Pedestrian {
            continue;
        }
        for (side, bound) in Side::BOTH.into_iter().zip(run.bounds).filter(|(_, bound)| users[bound.index] == 1) {
            let [a, b] = layout.bounds[bound.index].knots;
            by_ends.entry([a.min(b), a.max(b)]).or_default().extend((a != b).then_some((index, side)));
        }
    }
    for mut open in by_ends.into_values() {
        while let Some(own) = open.pop() {
            let mut others = open.iter().take(MAX_COMPARED);
            if let Some(found) = others.position(|other| own.0 != other.0 && share(layout, [own, *other])) {
                open.remove(found);
            }
        }
    }
}
