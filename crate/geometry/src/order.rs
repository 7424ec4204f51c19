//! Stable sorts that share their code. The standard sort is compiled anew for each comparison, and every copy adds
//! about 2 kB to a browser's download.

use std::cmp::Ordering;

use ordered_float::OrderedFloat;

pub fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> f64) {
    let keys: Vec<_> = items.iter().map(|item| OrderedFloat(number(item))).collect();
    for (place, source) in swaps(items.len(), &|a, b| keys[a].cmp(&keys[b])).into_iter().enumerate() {
        items.swap(place, source);
    }
}

#[inline(never)]
pub fn sort_numbers(numbers: &mut [f64]) {
    numbers.sort_unstable_by(f64::total_cmp);
}

/// Gives the number that sorting would put at an index, and leaves the others in any order.
#[inline(never)]
pub fn nth_number(numbers: &mut [f64], index: usize) -> f64 {
    *numbers.select_nth_unstable_by(index, f64::total_cmp).1
}

/// Gives each value once, in order.
pub fn distinct<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut values = Vec::from_iter(values);
    values.order();
    values.dedup();
    values
}

pub trait SharedSort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> SharedSort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (place, source) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])).into_iter().enumerate() {
            self.swap(place, source);
        }
    }
}

/// Gives, for each place in turn, the place to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..count).all(|place| compare(place - 1, place).is_le()) {
        return Vec::new();
    }
    let mut sources: Vec<_> = (0..count).collect();
    sources.sort_by(|a, b| compare(*a, *b));
    for place in 0..count {
        // An item from an earlier place has been swapped away since.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        for count in 0..200 {
            let mut items: Vec<_> = (0..count).map(|index| ((index * index * 7 + count) % 13, index)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.order_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
