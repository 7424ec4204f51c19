//! Finds the roads that pass over others, and what lies on them. They are drawn after all that is below.

use std::collections::HashMap;

use glam::{DVec2, DVec3, IVec2};

use super::shapes::{Shape, Triangle};

const CELL_PIXELS: f64 = 2.0;
/// No triangle is sampled more often along a side.
const MAX_SAMPLES: f64 = 2000.0;
/// A road this many metres over another is a bridge.
const CLEARANCE: f64 = 3.0;
/// Paint and objects belong to a bridge unless they are further below it, in metres.
const DECK: f64 = 1.0;
/// A ramp that passes over itself is above every level.
const MAX_LEVELS: usize = 5;

/// Gives points that cover a triangle, each with its cell.
fn samples(&[a, b, c]: &Triangle) -> impl Iterator<Item = (IVec2, f64)> {
    // The shortest side lies opposite the first corner, so that a long, thin triangle has few samples.
    let side = |[_, b, c]: &[DVec3; 3]| b.truncate().distance(c.truncate());
    let turns = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
    let [a, b, c] = turns.min_by(|one, other| side(one).total_cmp(&side(other))).unwrap_or([a, b, c]);
    let count = |length: f64| (length / CELL_PIXELS).ceil().clamp(1.0, MAX_SAMPLES) as u32;
    let (along, across) = (count(side(&[c, a, b]).max(side(&[b, c, a]))), count(side(&[a, b, c])));
    (0..=along)
        .flat_map(move |row| {
            let [one, other] = [b, c].map(|end| a.lerp(end, f64::from(row) / f64::from(along)));
            (0..=across).map(move |column| one.lerp(other, f64::from(column) / f64::from(across)))
        })
        .map(|point| ((DVec2::new(point.x, point.y) / CELL_PIXELS).floor().as_ivec2(), point.z))
}

fn lowest<'a>(shapes: impl Iterator<Item = &'a Shape>) -> HashMap<IVec2, f64> {
    let mut heights = HashMap::new();
    for (cell, z) in shapes.flat_map(|shape| &shape.triangles).flat_map(samples) {
        heights.entry(cell).and_modify(|low: &mut f64| *low = low.min(z)).or_insert(z);
    }
    heights
}

fn rises(shape: &Shape, heights: &HashMap<IVec2, f64>, least: f64) -> bool {
    shape.triangles.iter().flat_map(samples).any(|(cell, z)| heights.get(&cell).is_some_and(|low| z > low + least))
}

/// Each shape says whether it is a road's surface. The ground is level 0.
pub fn levels(shapes: &[(bool, &Shape)]) -> Vec<usize> {
    let mut levels = vec![0; shapes.len()];
    let (mut roads, mut others): (Vec<_>, Vec<_>) = (0..shapes.len()).partition(|at| shapes[*at].0);
    let heights_of = |roads: &[usize]| lowest(roads.iter().map(|at| shapes[*at].1));
    let mut heights = heights_of(&roads);
    for level in 1..MAX_LEVELS {
        roads.retain(|at| rises(shapes[*at].1, &heights, CLEARANCE));
        if roads.is_empty() {
            break;
        }
        heights = heights_of(&roads);
        others.retain(|at| rises(shapes[*at].1, &heights, -DECK));
        roads.iter().chain(&others).for_each(|at| levels[*at] = level);
    }
    levels
}
