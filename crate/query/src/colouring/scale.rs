//! Continuous colour scales. What lies off one has a colour of its own.

use super::{NONE, viridis};
use crate::legend::{Legend, css, swatches};

/// This fraction of the values may lie beyond each end of a scale, so that a stray one does not flatten it.
const OUTLIERS: f64 = 0.02;
/// Neither colour is in viridis, to any eyes.
const UNDER: u32 = 0xff4fd8;
const OVER: u32 = 0xd7301f;
/// A bend with a radius of more metres is as good as straight.
const WIDEST_RADIUS: f64 = 1000.0;
/// A value that is off a scale by this fraction of it is on it, whatever the rounding.
const SLACK: f64 = 1e-3;

#[derive(Clone, Copy)]
pub enum Spread {
    /// The scale spans at least this much.
    Even(f64),
    /// The scale starts at 0, and spans at least this much.
    FromZero(f64),
    /// The scale goes by ratio, with the tightest bend brightest.
    Radius,
}

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Under,
    On(f64),
    Over,
}

pub struct Scale {
    spread: Spread,
    ends: [f64; 2],
    /// An even scale whose ends are round has this many digits after the decimal point.
    digits: Option<usize>,
}

/// Writes three significant digits, and whole numbers in full.
fn short(value: f64) -> String {
    let digits = (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    (format!("{value:.digits$}").parse::<f64>().unwrap_or(value) + 0.0).to_string()
}

impl Scale {
    /// The scale lies between the `chosen` ends where those are of use, and else between round values near the ends of
    /// `values`.
    pub fn new(spread: Spread, chosen: Option<[f64; 2]>, mut values: Vec<f64>) -> Self {
        let floor = if matches!(spread, Spread::Radius) { 0.0 } else { f64::MIN };
        if let Some(ends) = chosen.filter(|[low, high]| floor < *low && low < high && (high - low).is_finite()) {
            return Self { spread, ends, digits: None };
        }
        values.retain(|value| value.is_finite() && (!matches!(spread, Spread::Radius) || *value < WIDEST_RADIUS));
        roadlens_geometry::sort_numbers(&mut values);
        let quantile = |fraction: f64| values.get((fraction * values.len() as f64) as usize).copied().unwrap_or(0.0);
        let (least, low) = match spread {
            Spread::Even(least) => (least, quantile(OUTLIERS)),
            Spread::FromZero(least) => (least, 0.0),
            Spread::Radius => {
                let low = 10.0_f64.powf((quantile(OUTLIERS).max(1.0) * (1.0 + SLACK)).log10().floor());
                return Self { spread, ends: [low.min(WIDEST_RADIUS / 10.0), WIDEST_RADIUS], digits: None };
            }
        };
        let high = quantile(1.0 - OUTLIERS);
        let unit = 10.0_f64.powf(((high - low).max(least) / 2.0).log10().floor());
        let low = (low / unit + 1e-6).floor() * unit;
        let span = ((high - low).max(least) / unit / 2.0 - 1e-6).ceil() * 2.0 * unit;
        Self { spread, ends: [low, low + span], digits: Some((-unit.log10()).round().max(0.0) as usize) }
    }

    fn fit(&self, value: f64) -> Fit {
        let [low, high] = self.ends;
        match if self.is_radius() { (value / low).ln() / (high / low).ln() } else { (value - low) / (high - low) } {
            fraction if fraction < -SLACK => Fit::Under,
            fraction if fraction <= 1.0 + SLACK => Fit::On(fraction),
            _ => Fit::Over,
        }
    }

    fn is_radius(&self) -> bool {
        matches!(self.spread, Spread::Radius)
    }

    fn colour_at(&self, fraction: f64) -> u32 {
        viridis(if self.is_radius() { 1.0 - fraction } else { fraction })
    }

    /// A lane that the scale is not made for stays grey off it, or kerbs would hide the narrow lanes for cars.
    pub fn colour(&self, value: f64, is_counted: bool) -> u32 {
        match self.fit(value) {
            Fit::On(fraction) => self.colour_at(fraction),
            Fit::Under if is_counted => UNDER,
            Fit::Over if is_counted && !self.is_radius() && !value.is_nan() => OVER,
            _ => NONE,
        }
    }

    /// Each value is given with whether the scale is made for its lane.
    pub fn legend(&self, title: &str, values: impl Iterator<Item = (f64, bool)> + Clone) -> Legend {
        let [low, high] = self.ends;
        let middle = if self.is_radius() { (low * high).sqrt() } else { low.midpoint(high) };
        let tick = |value: f64| self.digits.map_or_else(|| short(value), |digits| format!("{:.digits$}", value + 0.0));
        let with =
            |colour| values.clone().filter(move |(value, is_counted)| self.colour(*value, *is_counted) == colour);
        let least = with(UNDER).map(|(value, _)| value).reduce(f64::min);
        let most = with(OVER).map(|(value, _)| value).reduce(f64::max);
        let grey = match (self.is_radius(), with(NONE).any(|(value, _)| self.fit(value) == Fit::Under)) {
            (true, false) => format!("Over {}, or straight", tick(high)),
            (true, true) => format!("Over {}, or not for cars", tick(high)),
            (false, _) => "Off the scale, not for cars".into(),
        };
        let entries = [
            least.map(|least| (format!("Under {}, down to {}", tick(low), short(least)), UNDER)),
            most.map(|most| (format!("Over {}, up to {}", tick(high), short(most)), OVER)),
            with(NONE).next().map(|_| (grey, NONE)),
        ];
        Legend {
            gradient: (0..=8).map(|step| css(self.colour_at(f64::from(step) / 8.0))).collect(),
            ticks: [low, middle, high].map(tick).into(),
            range: Some(self.ends.map(|end| self.digits.and_then(|_| tick(end).parse().ok()).unwrap_or(end))),
            ..swatches(title, entries.into_iter().flatten())
        }
    }
}
