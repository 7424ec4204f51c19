use serde::{Deserialize, Serialize};

use crate::{Cubic, sort_by_number};

/// A value of s, with the side to take where a function jumps there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Station {
    /// The records that start here apply.
    At(f64),
    /// The records that end here apply.
    Before(f64),
}

impl Station {
    pub fn s(self) -> f64 {
        let (Self::At(s) | Self::Before(s)) = self;
        s
    }

    /// Clamps `s` to a range. The range's end belongs to the range, not to what follows.
    pub fn within(s: f64, [start, end]: [f64; 2]) -> Self {
        if s >= end && end > start { Self::Before(end) } else { Self::At(s.min(end).max(start)) }
    }

    fn has_reached(self, start: f64) -> bool {
        match self {
            Self::At(s) => start <= s,
            Self::Before(s) => start < s,
        }
    }
}

/// Records that each hold from their own start to the next one's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piecewise<T>(Vec<(f64, T)>);

impl<T> Default for Piecewise<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FromIterator<(f64, T)> for Piecewise<T> {
    /// If several records have the same start, the last one applies.
    fn from_iter<I: IntoIterator<Item = (f64, T)>>(records: I) -> Self {
        let mut rest = records.into_iter().map(|(start, record)| (start + 0.0, record));
        // Most functions have one record, and collecting would make room for four.
        let mut records = rest.next().map_or(Vec::new(), |first| vec![first]);
        records.extend(rest);
        sort_by_number(&mut records, |(start, _)| *start);
        Self(records)
    }
}

impl<T> Piecewise<T> {
    pub fn records(&self) -> &[(f64, T)] {
        &self.0
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|(_, record)| record)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn reached(&self, station: Station) -> usize {
        self.0.partition_point(|(start, _)| station.has_reached(*start))
    }

    /// Returns the starts that lie strictly inside a range.
    pub fn starts_within(&self, [start, end]: [f64; 2]) -> impl Iterator<Item = f64> {
        self.0[self.reached(Station::At(start))..].iter().map(|record| record.0).take_while(move |s| *s < end)
    }

    /// Returns each record with the range it covers, up to `end`.
    pub fn spans(&self, end: f64) -> impl Iterator<Item = ([f64; 2], &T)> {
        self.0.iter().enumerate().map(move |(index, (start, record))| {
            ([*start, self.0.get(index + 1).map_or(end, |next| next.0.min(end))], record)
        })
    }

    /// Returns the part of a range that each record covers, and how far that part starts from the record's own start.
    pub fn spans_within(&self, [from, to]: [f64; 2]) -> impl Iterator<Item = ([f64; 2], &T, f64)> {
        let first = self.reached(Station::At(from)).saturating_sub(1);
        (first..self.0.len()).take_while(move |index| self.0[*index].0 <= from || self.0[*index].0 < to).map(
            move |index| {
                let (start, record) = &self.0[index];
                let (begin, end) = (start.max(from), self.0.get(index + 1).map_or(to, |next| next.0.min(to)));
                ([begin, end.max(begin)], record, begin - start)
            },
        )
    }

    /// Returns the record in force and the distance from its start, or `None` before the first record.
    pub fn at(&self, station: Station) -> Option<(&T, f64)> {
        let (start, record) = &self.0[self.reached(station).checked_sub(1)?];
        Some((record, station.s() - start))
    }

    /// Does the same as [`Self::at`], but the first record also applies before its start.
    pub fn nearest(&self, station: Station) -> Option<(&T, f64)> {
        let (start, record) = self.0.get(self.reached(station).saturating_sub(1))?;
        Some((record, station.s() - start))
    }

    /// Interpolates linearly between a record's value and the next one's. The last record holds.
    pub fn blend(&self, station: Station, value: impl Fn(&T) -> f64) -> Option<f64> {
        let reached = self.reached(station);
        let (start, record) = &self.0[reached.checked_sub(1)?];
        let from = value(record);
        Some(
            self.0
                .get(reached)
                .map_or(from, |(end, next)| from + (value(next) - from) * (station.s() - start) / (end - start)),
        )
    }
}

impl Piecewise<Cubic> {
    /// The value is zero before the first record.
    pub fn value(&self, station: Station) -> f64 {
        self.at(station).map_or(0.0, |(cubic, ds)| cubic.value(ds))
    }

    /// Before the first record, the value is held at that record's starting value.
    pub fn held_value(&self, station: Station) -> f64 {
        self.nearest(station).map_or(0.0, |(cubic, ds)| cubic.value(ds.max(0.0)))
    }

    /// Returns the greatest absolute value within a range, and the total variation there.
    pub fn magnitude_and_variation(&self, range: [f64; 2]) -> (f64, f64) {
        let ranges = self.spans_within(range).map(|([from, to], cubic, ds)| cubic.shifted(ds).range(to - from));
        ranges.fold((0.0, 0.0), |(size, sum), (low, high)| (size.max(-low).max(high), sum + high - low))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_record_restarts_and_a_jump_has_two_sides() {
        let widths: Piecewise<_> =
            [(10.0, Cubic([5.0, 1.0, 0.0, 0.0])), (0.0, Cubic::constant(3.0))].into_iter().collect();
        assert_eq!(widths.value(Station::Before(10.0)), 3.0);
        assert_eq!(widths.value(Station::At(10.0)), 5.0);
        assert_eq!(widths.value(Station::At(12.0)), 7.0);
        assert_eq!(widths.value(Station::At(-1.0)), 0.0);
        assert_eq!(widths.held_value(Station::At(-1.0)), 3.0);
    }

    #[test]
    fn blending_is_linear_and_the_last_record_holds() {
        let heights: Piecewise<_> = [(0.0, 1.0), (4.0, 3.0)].into_iter().collect();
        assert_eq!(heights.blend(Station::At(1.0), |h| *h), Some(1.5));
        assert_eq!(heights.blend(Station::At(9.0), |h| *h), Some(3.0));
    }
}
