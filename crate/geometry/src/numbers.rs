//! Rounding, angles and quantiles.

use std::f64::consts::{PI, TAU};

use crate::nth_number;

/// Rounds to some decimals. A result of zero has no sign.
pub fn rounded(value: f64, digits: i32) -> f64 {
    (value * 10_f64.powi(digits)).round() / 10_f64.powi(digits) + 0.0
}

/// Gives the same direction, above -π and up to π.
pub fn principal(angle: f64) -> f64 {
    if angle > -PI && angle <= PI { angle } else { PI - (PI - angle).rem_euclid(TAU) }
}

/// Gives the value that a fraction of the others lie below. Of an even count, the median is the upper one.
pub fn quantile(values: impl IntoIterator<Item = f64>, fraction: f64) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    let index = ((values.len() as f64 * fraction) as usize).min(values.len().checked_sub(1)?);
    Some(nth_number(&mut values, index))
}
