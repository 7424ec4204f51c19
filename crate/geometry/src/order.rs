use ordered_float::OrderedFloat;

/// Sorts stably. With one type of key, all its callers share one copy of the code, which a browser has to download.
pub fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> f64) {
    items.sort_by_cached_key(|item| OrderedFloat(number(item)));
}
