//! The inner edge of a bend that is tighter than its lane is wide runs backward. That part is left out.

use glam::{DVec2, DVec3};
use roadlens_geometry::polyline;

use super::Bound;

/// The two parts that cross around a fold are looked for among this many points each, and this near to it.
const MAX_POINTS_IN_LOOP: usize = 512;
const LOOP_REACH: f64 = 15.0;

/// A point of a bound, with the direction of s there.
type Row = (DVec3, DVec2);

/// Gives the direction of s across each row.
pub fn forwards(right: &[DVec3], left: &[DVec3]) -> Vec<DVec2> {
    right.iter().zip(left).map(|(right, left)| (*right - *left).truncate().perp().normalize_or_zero()).collect()
}

fn is_behind(from: DVec3, (to, forward): Row) -> bool {
    (to - from).truncate().dot(forward) < 0.0
}

/// Gives the points of some rows, for as long as they stay near the first.
fn near<'a>(rows: impl Iterator<Item = &'a Row>) -> Vec<DVec3> {
    let mut points: Vec<DVec3> = Vec::new();
    for (point, _) in rows.take(MAX_POINTS_IN_LOOP) {
        points.push(*point);
        if point.distance(points[0]) > LOOP_REACH {
            break;
        }
    }
    points
}

/// Gives the number of a line's points before one that lies on it.
fn count_before(line: &[DVec3], point: DVec3) -> usize {
    let miss = |next: &usize| (polyline::foot([line[next - 1], line[*next]], point) - point).truncate().length();
    (1..line.len()).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(1)
}

/// Where the parts before and after a fold cross, that point takes the place of all between.
fn without_loops(rows: &[Row]) -> Vec<Row> {
    let (mut kept, mut next) = (vec![rows[0]], 1);
    while next < rows.len() {
        let backward = rows[next - 1..].windows(2).take_while(|pair| is_behind(pair[0].0, pair[1])).count();
        let last = next + backward.max(1) - 1;
        let parts = (backward > 0).then(|| [near(kept.iter().rev()), near(rows[last..].iter())]);
        match parts.and_then(|parts| Some((polyline::crossing(&parts[0], &parts[1])?, parts))) {
            Some((corner, [before, after])) => {
                kept.truncate(kept.len() - count_before(&before, corner));
                kept.push((corner, kept[kept.len() - 1].1));
                next = last + count_before(&after, corner);
            }
            None => {
                kept.extend(&rows[next..=last]);
                next = last + 1;
            }
        }
    }
    kept
}

impl Bound {
    /// Leaves its ends where they are.
    pub(super) fn unfold(&mut self) {
        let rows: Vec<_> = self.points.iter().copied().zip(std::mem::take(&mut self.forwards)).collect();
        if !rows.windows(2).any(|pair| is_behind(pair[0].0, pair[1])) {
            return;
        }
        let [(first, _), inner @ .., last] = &without_loops(&rows)[..] else { return };
        let mut kept = vec![*first];
        for row in inner {
            if !is_behind(kept[kept.len() - 1], *row) {
                kept.push(row.0);
            }
        }
        while kept.len() > 1 && kept.pop_if(|point| is_behind(*point, *last)).is_some() {}
        kept.push(last.0);
        // The length that is lost is the measure of a fold, since its points may lie on the part that stays.
        self.shift = self.shift.max(polyline::length(&self.points) - polyline::length(&kept));
        self.points = kept;
    }
}
