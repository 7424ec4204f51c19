//! Fits cubics along s, as for widths and heights.

use glam::{DMat2, DVec2};
use roadlens_geometry::{Cubic, Piecewise};

use super::spans;

/// Fewer samples between its ends would leave a cubic free to swing.
const MIN_INNER_SAMPLES: usize = 4;
/// The ends of a profile that is written as a constant move by no more than this.
const SAME_VALUE: f64 = 1e-4;
/// A cubic bulges between two samples by no more than this share of the tolerance. A profile that is fitted on top of
/// another sees only its samples, and so does the measure of what has moved.
const BULGE_SHARE: f64 = 0.125;

/// Gives the cubic through the first and the last sample that is nearest to the others, by least squares.
fn nearest_cubic(stations: &[f64], values: &[f64], line: Cubic) -> Cubic {
    let (length, mut normal, mut sums) = (stations[stations.len() - 1] - stations[0], DMat2::ZERO, DVec2::ZERO);
    for (s, value) in stations.iter().zip(values) {
        let u = (s - stations[0]) / length;
        let basis = u * (1.0 - u) * DVec2::new(1.0, u);
        normal += DMat2::from_cols(basis * basis.x, basis * basis.y);
        sums += basis * (value - line.value(s - stations[0]));
    }
    let DVec2 { x: even, y: odd } = if normal.determinant() > 1e-12 { normal.inverse() * sums } else { DVec2::ZERO };
    Cubic([line.0[0], line.0[1] + even / length, (odd - even) / length.powi(2), -odd / length.powi(3)])
}

/// Gives continuous records that keep within the tolerance of a polyline, meet its ends, and stay above `least`.
pub fn fit(stations: &[f64], values: &[f64], tolerance: f64, least: f64) -> Piecewise<Cubic> {
    let is_level = |value: f64| {
        let ends = [values[0], values[values.len() - 1]];
        ends.iter().all(|end| (end - value).abs() < SAME_VALUE)
            && values.iter().all(|it| (it - value).abs() <= tolerance)
    };
    if let Some(value) = [0.0, values[0]].into_iter().find(|value| is_level(*value)) {
        return [(0.0, Cubic::constant(value))].into_iter().collect();
    }
    let span = |[from, to]: [usize; 2]| {
        let (stations, values) = (&stations[from..=to], &values[from..=to]);
        let length = stations[to - from] - stations[0];
        let holds = |cubic: &Cubic| {
            let step_holds = |(s, values): (&[f64], &[f64])| {
                let [from, middle, to] = [s[0], s[0].midpoint(s[1]), s[1]].map(|s| cubic.value(s - stations[0]));
                (to - values[1]).abs().max((middle - values[0].midpoint(values[1])).abs()) <= tolerance
                    && (middle - from.midpoint(to)).abs() <= BULGE_SHARE * tolerance
            };
            stations.windows(2).zip(values.windows(2)).all(step_holds) && cubic.range(length).0 >= least - 1e-9
        };
        let line = Cubic([values[0], (values[to - from] - values[0]) / length, 0.0, 0.0]);
        if to == from + 1 || holds(&line) {
            return Some(line);
        }
        (to - from > MIN_INNER_SAMPLES).then(|| nearest_cubic(stations, values, line)).filter(holds)
    };
    spans::divide(stations.len() - 1, span).into_iter().map(|(from, cubic)| (stations[from], cubic)).collect()
}

#[cfg(test)]
mod tests {
    use roadlens_geometry::Station;

    use super::*;

    fn fitted(function: impl Fn(f64) -> f64, least: f64) -> Piecewise<Cubic> {
        let stations: Vec<_> = (0..=200).map(|step| f64::from(step) / 2.0).collect();
        fit(&stations, &Vec::from_iter(stations.iter().map(|s| function(*s))), 0.02, least)
    }

    #[test]
    fn a_cubic_is_one_record() {
        let cubic = Cubic([3.0, 0.0, 9e-4, -6e-6]);
        let [(0.0, found)] = fitted(|s| cubic.value(s), 0.0).records()[..] else { panic!("one record is expected") };
        assert!(found.minus(&cubic).0.iter().all(|difference| difference.abs() < 1e-9));
    }

    #[test]
    fn a_profile_is_nearly_straight_between_its_samples() {
        let wavy = fitted(|s| 0.3 * s.sin(), f64::MIN);
        for s in (0..200).map(|step| f64::from(step) / 2.0) {
            let [from, middle, to] = [s, s + 0.25, s + 0.5].map(|s| wavy.value(Station::At(s)));
            assert!((middle - from.midpoint(to)).abs() <= 0.0025, "at {s}");
        }
    }

    #[test]
    fn a_width_that_closes_does_not_swing_below_zero() {
        let taper = |s: f64| (1.0 - s / 40.0).max(0.0).powi(2);
        let widths = fitted(taper, 0.0);
        for s in (0..1000).map(|step| f64::from(step) / 10.0) {
            let width = widths.value(Station::At(s));
            assert!(width >= -1e-9 && (width - taper(s)).abs() < 0.021, "{width} at {s}");
        }
    }
}
