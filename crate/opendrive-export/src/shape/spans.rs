//! Divides a run of samples into few spans.

/// Each span is about as long as `fit` allows. That gets its first and last sample, and must accept neighbours.
pub fn divide<T>(last: usize, fit: impl Fn([usize; 2]) -> Option<T>) -> Vec<(usize, T)> {
    /// A span that fails may fit again when it is longer, as where a cubic has more samples to go by.
    const RETRIES: usize = 2;
    let (mut spans, mut from) = (Vec::new(), 0);
    while from < last {
        let (mut best, mut step, mut failures) = (None, 1, 0);
        while failures <= RETRIES && from + step / 2 < last {
            let to = last.min(from + step);
            match fit([from, to]) {
                Some(record) => (best, failures) = (Some((to, record)), 0),
                None => failures += 1,
            }
            step *= 2;
        }
        let Some((mut to, mut record)) = best else { break };
        let mut failing = (last + 1).min(2 * to - from);
        while failing - to > 1 {
            let middle = to.midpoint(failing);
            match fit([from, middle]) {
                Some(longer) => (to, record) = (middle, longer),
                None => failing = middle,
            }
        }
        spans.push((from, record));
        from = to;
    }
    spans
}
