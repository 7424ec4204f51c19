//! Lines given by their points. Lengths and sides are in plan.

use glam::{DVec2, DVec3};

/// This bounds the points that one stray coordinate can cost.
const MAX_PIECES_PER_SEGMENT: f64 = 1000.0;

pub fn length(line: &[DVec3]) -> f64 {
    line.windows(2).map(|segment| (segment[1] - segment[0]).truncate().length()).sum()
}

/// Returns the point of a segment that is nearest to another.
pub fn foot([from, to]: [DVec3; 2], point: DVec3) -> DVec3 {
    let fraction = (point - from).dot(to - from) / from.distance_squared(to);
    if fraction >= 1.0 { to } else { from + (to - from) * fraction.max(0.0) }
}

/// Returns the index of the nearest segment, and the nearest point on it.
pub fn nearest(line: &[DVec3], point: DVec3) -> Option<(usize, DVec3)> {
    let feet = line.windows(2).map(|segment| foot([segment[0], segment[1]], point)).enumerate();
    feet.min_by(|a, b| a.1.distance_squared(point).total_cmp(&b.1.distance_squared(point)))
}

/// Returns the distance to the line's nearest point. It is positive where the point lies to the left there, and
/// otherwise negative.
pub fn signed_distance(line: &[DVec3], point: DVec3) -> f64 {
    let Some((index, nearest)) = nearest(line, point) else { return 0.0 };
    let is_left = |from: usize, point: DVec3| {
        (line[from + 1] - line[from]).truncate().perp_dot((point - line[from]).truncate()) > 0.0
    };
    // Where the two segments of a corner disagree, the point lies on the outer side of that corner.
    let is_at_corner = nearest == line[index + 1] && index + 2 < line.len();
    let is_on_left = if is_at_corner && is_left(index, point) != is_left(index + 1, point) {
        !is_left(index, line[index + 2])
    } else {
        is_left(index, point)
    };
    nearest.distance(point) * if is_on_left { 1.0 } else { -1.0 }
}

/// Returns the middle vertex, or the later of two. For a line of two points it returns their midpoint.
pub fn middle(line: &[DVec3]) -> DVec3 {
    if line.len() > 2 { line[line.len() / 2] } else { line[0].midpoint(line[line.len() - 1]) }
}

/// Returns whether a point is inside a ring, by the even-odd rule.
pub fn encloses(ring: &[DVec3], point: DVec2) -> bool {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    let is_crossed = |(a, b): &(&DVec3, &DVec3)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    };
    edges.filter(is_crossed).count() % 2 == 1
}

/// Returns the same line, with segments cut evenly to no more than `spacing`.
pub fn densified(line: &[DVec3], spacing: f64) -> Vec<DVec3> {
    let pieces = line.windows(2).flat_map(|segment| {
        let count = (length(segment) / spacing).ceil().clamp(1.0, MAX_PIECES_PER_SEGMENT);
        (0..count as usize).map(move |piece| segment[0].lerp(segment[1], piece as f64 / count))
    });
    pieces.chain(line.last().copied()).collect()
}

/// Leaves out the rows that lie within `tolerance` of the chords between the others, on each of the lines that they cross.
pub fn simplify<Row, Points: AsRef<[DVec3]>>(rows: &mut Vec<Row>, tolerance: f64, points: impl Fn(&Row) -> Points) {
    /// The work can grow with the square of the rows between two that are kept.
    const LONGEST_GAP: usize = 256;
    if rows.len() < 3 {
        return;
    }
    let (mut is_kept, last) = (vec![false; rows.len()], rows.len() - 1);
    let mut gaps: Vec<_> = (0..last).step_by(LONGEST_GAP).map(|from| [from, last.min(from + LONGEST_GAP)]).collect();
    while let Some([from, to]) = gaps.pop() {
        (is_kept[from], is_kept[to]) = (true, true);
        let [starts, ends] = [from, to].map(|end| points(&rows[end]));
        let miss = |row: usize| {
            let (own, chords) = (points(&rows[row]), starts.as_ref().iter().zip(ends.as_ref()));
            let misses = own.as_ref().iter().zip(chords).map(|(at, (a, b))| foot([*a, *b], *at).distance_squared(*at));
            (row, misses.fold(0.0, f64::max))
        };
        let worst = (from + 1..to).map(miss).max_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((row, _)) = worst.filter(|(_, miss)| *miss > tolerance * tolerance) {
            gaps.extend([[from, row], [row, to]]);
        }
    }
    let mut is_kept = is_kept.into_iter();
    rows.retain(|_| is_kept.next() == Some(true));
}

/// Returns the point at a fraction of the line's length. The line is not empty.
pub fn at_fraction(line: &[DVec3], fraction: f64) -> DVec3 {
    let mut left = fraction * length(line);
    let reached = line.windows(2).find(|segment| {
        left -= length(segment);
        left < 0.0
    });
    reached.map_or(line[line.len() - 1], |segment| segment[1].lerp(segment[0], -left / length(segment)))
}

/// Returns whether two lines that lie side by side run the same way. They may be closed.
pub fn run_alike(a: &[DVec3], b: &[DVec3]) -> bool {
    let [a, b] = [a, b].map(|line| at_fraction(line, 0.75) - at_fraction(line, 0.25));
    a.dot(b) >= 0.0
}

/// Returns a point where two lines pass through one another in plan. Lines that only touch have none.
pub fn crossing(a: &[DVec3], b: &[DVec3]) -> Option<DVec3> {
    let ([a_min, a_max], [b_min, b_max]) = (bounds(a), bounds(b));
    if a.len() < 2 || b.len() < 2 || a_min.cmpgt(b_max).any() || b_min.cmpgt(a_max).any() {
        return None;
    }
    if a.len() > 2 || b.len() > 2 {
        let (long, short) = if a.len() > b.len() { (a, b) } else { (b, a) };
        let middle = long.len() / 2;
        return crossing(&long[..=middle], short).or_else(|| crossing(&long[middle..], short));
    }
    let sides = |line: &[DVec3], other: &[DVec3]| {
        [other[0], other[1]].map(|point| (line[1] - line[0]).truncate().perp_dot((point - line[0]).truncate()))
    };
    let ([from, to], [b_from, b_to]) = (sides(b, a), sides(a, b));
    (from * to < 0.0 && b_from * b_to < 0.0).then(|| a[0].lerp(a[1], from / (from - to)))
}

/// Returns whether two segments cross that are not neighbours.
pub fn crosses_itself(ring: &[DVec3]) -> bool {
    let middle = ring.len() / 2;
    // The halves leave out the segments at which they would touch, so those are tried by themselves.
    let joint = |at: usize| {
        let others = [&ring[usize::from(at + 2 == ring.len())..at], &ring[(at + 2).min(ring.len())..]];
        others.iter().any(|line| crossing(&ring[at..at + 2], line).is_some())
    };
    ring.len() > 3
        && (crossing(&ring[..middle], &ring[middle..]).is_some()
            || joint(middle - 1)
            || crosses_itself(&ring[..middle])
            || crosses_itself(&ring[middle..]))
}

/// Returns the area inside a ring, which is negative if the ring runs clockwise.
pub fn area(ring: &[DVec3]) -> f64 {
    ring.windows(2).map(|edge| (edge[0] - ring[0]).truncate().perp_dot((edge[1] - ring[0]).truncate())).sum::<f64>()
        / 2.0
}

/// Returns the least and the greatest corner around some points.
pub fn bounds<'a>(points: impl IntoIterator<Item = &'a DVec3>) -> [DVec2; 2] {
    let widen = |[min, max]: [DVec2; 2], point: &DVec3| [min.min(point.truncate()), max.max(point.truncate())];
    points.into_iter().fold([DVec2::MAX, DVec2::MIN], widen)
}

/// Returns the distance in space from a point to a line, which may be a single point.
pub fn distance(line: &[DVec3], point: DVec3) -> f64 {
    let feet = line.windows(2).map(|segment| foot([segment[0], segment[1]], point)).chain(line.first().copied());
    feet.map(|foot| foot.distance_squared(point)).fold(f64::INFINITY, f64::min).sqrt()
}
