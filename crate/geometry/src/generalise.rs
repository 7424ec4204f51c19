//! Leaves points out of long paths, and keeps their bends.

use glam::DVec3;

use crate::polyline::simplify;

/// In metres. It is less than half the width of a drawn path.
const FIRST_TOLERANCE: f64 = 0.1;

/// Simplifies a line between points that are `spacing` apart, which all stay.
fn simplify_in_pieces<Row: Copy>(line: &mut Vec<Row>, spacing: f64, tolerance: f64, at: impl Fn(&Row) -> DVec3) {
    let (mut kept, mut piece) = (Vec::new(), Vec::new());
    for (index, row) in line.iter().enumerate() {
        piece.push(*row);
        if at(row).distance(at(&piece[0])) >= spacing || index + 1 == line.len() {
            simplify(&mut piece, tolerance, |row| [at(row)]);
            kept.extend(piece.drain(..piece.len() - 1));
        }
    }
    kept.append(&mut piece);
    *line = kept;
}

/// Brings lines down to `max_points`, besides their ends. Half of those are evenly spaced, since they carry the colours
/// of a straight path. The others go to the bends, where a chord would leave the road.
pub fn generalise<Row: Copy>(lines: &mut [Vec<Row>], max_points: usize, at: impl Fn(&Row) -> DVec3) {
    let steps = lines.iter().flat_map(|line| line.windows(2));
    let spacing = 2.0 * steps.map(|pair| at(&pair[0]).distance(at(&pair[1]))).sum::<f64>() / max_points as f64;
    let mut tolerance = FIRST_TOLERANCE;
    while tolerance < 2.0 * spacing && lines.iter().map(|line| line.len().saturating_sub(2)).sum::<usize>() > max_points
    {
        lines.iter_mut().for_each(|line| simplify_in_pieces(line, spacing, tolerance, &at));
        tolerance *= 2.0;
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_2;

    use glam::{DVec2, DVec3};

    use super::generalise;
    use crate::polyline::distance;

    /// The road has ten turns with a radius of 10 m, 500 m apart, and a point every 0.5 m.
    fn road() -> Vec<DVec3> {
        let (mut at, mut heading, mut points) = (DVec2::ZERO, 0.0, Vec::new());
        for turn in 0..10 {
            for step in 0..1031 {
                points.push(at.extend(0.0));
                heading += if step < 1000 { 0.0 } else { [1.0, -1.0][turn % 2] * FRAC_PI_2 / 31.0 };
                at += DVec2::from_angle(heading) * 0.5;
            }
        }
        points
    }

    #[test]
    fn a_long_path_keeps_its_turns_and_has_points_along_its_straights() {
        let (road, mut lines) = (road(), [road()]);
        generalise(&mut lines, 400, |point| *point);
        let [kept] = lines;
        assert!(kept.len() <= 402);
        assert!(road.iter().all(|point| distance(&kept, *point) <= 0.1));
        assert!(kept.windows(2).all(|pair| pair[0].distance(pair[1]) <= 5155.0 / 200.0 + 0.5));
    }

    #[test]
    fn a_noisy_path_is_brought_down_too_and_a_short_one_stays_whole() {
        let mut random = fastrand::Rng::with_seed(1);
        let noisy: Vec<_> =
            road().into_iter().map(|point| point + DVec3::new(random.f64(), random.f64(), 0.0)).collect();
        let mut lines = [noisy.clone(), vec![DVec3::ZERO]];
        generalise(&mut lines, noisy.len(), |point| *point);
        assert_eq!(lines[0], noisy);
        generalise(&mut lines, 400, |point| *point);
        assert!(lines[0].len() <= 402 && lines[1] == [DVec3::ZERO]);
        assert!(noisy.iter().all(|point| distance(&lines[0], *point) < 2.0));
    }
}
