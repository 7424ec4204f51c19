use serde::{Deserialize, Serialize};

/// The polynomial `a + b·x + c·x² + d·x³`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cubic(pub [f64; 4]);

impl Cubic {
    pub fn constant(value: f64) -> Self {
        Self([value, 0.0, 0.0, 0.0])
    }

    pub fn value(&self, x: f64) -> f64 {
        let [a, b, c, d] = self.0;
        a + x * (b + x * (c + x * d))
    }

    pub fn derivative(&self) -> Self {
        let [_, b, c, d] = self.0;
        Self([b, 2.0 * c, 3.0 * d, 0.0])
    }

    /// Returns the same function, with x counted from `origin`.
    pub fn shifted(&self, origin: f64) -> Self {
        let slope = self.derivative();
        Self([self.value(origin), slope.value(origin), slope.derivative().value(origin) / 2.0, self.0[3]])
    }

    pub fn minus(&self, other: &Self) -> Self {
        Self([0, 1, 2, 3].map(|power| self.0[power] - other.0[power]))
    }

    /// Returns the least and greatest value for x from 0 to `end`.
    pub fn range(&self, end: f64) -> (f64, f64) {
        self.extreme_places(end)
            .map(|x| self.value(x))
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
    }

    /// Returns the x from 0 to `end` at which the value is least.
    pub fn lowest_place(&self, end: f64) -> f64 {
        self.extreme_places(end).min_by(|a, b| self.value(*a).total_cmp(&self.value(*b))).unwrap_or(0.0)
    }

    fn extreme_places(&self, end: f64) -> impl Iterator<Item = f64> {
        let [c, b, a, _] = self.derivative().0;
        // This form of the roots survives a = 0; those that do not exist come out as NaN or infinite.
        let q = -0.5 * (b + b.signum() * (b * b - 4.0 * a * c).sqrt());
        [0.0, end, q / a, c / q].into_iter().filter(move |x| (0.0..=end).contains(x))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn range_finds_turning_points() {
        assert_eq!(Cubic([0.0, -3.0, 0.0, 1.0]).range(2.0), (-2.0, 2.0));
        assert_eq!(Cubic([1.0, -4.0, 1.0, 0.0]).range(3.0), (-3.0, 1.0));
        assert_eq!(Cubic::constant(5.0).range(3.0), (5.0, 5.0));
    }
}
