//! A triangle whose corners all but lie on a line can turn over when they are welded or rounded, and fold the surface.

use glam::DVec3;
use rustc_hash::FxHashMap;

/// This is twice the distance by which welding may move a point.
const SLIVER_HEIGHT: f64 = 0.002;
/// Each pass takes the outermost of some slivers that lie side by side.
const PASSES: usize = 8;

type Triangle = [u32; 3];

fn turns([a, b, c]: Triangle) -> [Triangle; 3] {
    [[a, b, c], [b, c, a], [c, a, b]]
}

/// Shares each sliver out with the triangle across its longest side. The outline stays as it is.
pub fn flip_away(points: &[DVec3], triangles: &mut [Triangle]) {
    let side = |from: u32, to: u32| points[to as usize] - points[from as usize];
    let longest_first = |triangle: Triangle| {
        let length = |[a, b, _]: &Triangle| side(*a, *b).length_squared();
        turns(triangle).into_iter().max_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(triangle)
    };
    // The vector lies along the normal, and is as long as the triangle's least height.
    let height = |triangle: Triangle| {
        let [a, b, c] = longest_first(triangle);
        side(a, b).normalize_or_zero().cross(side(a, c))
    };
    let is_sliver = |triangle: Triangle| height(triangle).length() < SLIVER_HEIGHT;
    let mut slivers: Vec<_> = (0..triangles.len()).filter(|index| is_sliver(triangles[*index])).collect();
    if slivers.is_empty() {
        return;
    }
    let sides = |(index, triangle): (usize, Triangle)| turns(triangle).map(|[a, b, tip]| ([a, b], (index, tip)));
    let mut owners: FxHashMap<_, _> = triangles.iter().copied().enumerate().flat_map(sides).collect();
    for _ in 0..PASSES {
        slivers.retain(|&index| {
            let [a, b, middle] = longest_first(triangles[index]);
            let Some(&(other, tip)) = owners.get(&[b, a]) else { return false };
            let (up, pair) = (height(triangles[other]).normalize_or_zero(), [[a, tip, middle], [tip, b, middle]]);
            let least = height(triangles[index]).length();
            if is_sliver(triangles[other]) || pair.iter().any(|new| height(*new).dot(up) <= least) {
                return true;
            }
            owners.remove(&[a, b]);
            owners.remove(&[b, a]);
            owners.extend([index, other].into_iter().zip(pair).flat_map(sides));
            [triangles[index], triangles[other]] = pair;
            false
        });
    }
}
