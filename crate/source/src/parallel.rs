//! Spreads work over threads. A wasm module has only one, and does the same work in turn.

#[cfg(not(target_arch = "wasm32"))]
use rayon::prelude::*;

pub fn thread_count() -> usize {
    #[cfg(not(target_arch = "wasm32"))]
    return rayon::current_num_threads();
    #[cfg(target_arch = "wasm32")]
    1
}

/// The results are in the order of the items.
pub fn map<T: Sync, R: Send>(items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    #[cfg(not(target_arch = "wasm32"))]
    return items.par_iter().map(&job).collect();
    #[cfg(target_arch = "wasm32")]
    items.iter().map(job).collect()
}

/// Does the same as [`map`] a few items at a time, so that the caller can use the results, or stop, in between.
pub fn in_batches<T: Sync, R: Send>(items: &[T], job: impl Fn(&T) -> R + Sync) -> impl Iterator<Item = R> {
    /// Threads wait for the slowest at the end of a batch, which matters less the more items each has.
    const ITEMS_PER_THREAD: usize = 16;
    let size = if thread_count() > 1 { ITEMS_PER_THREAD * thread_count() } else { 1 };
    items.chunks(size).flat_map(move |batch| map(batch, &job))
}

/// Runs a job on each item, in no order.
pub fn for_each<T: Send>(items: Vec<T>, job: impl Fn(T) + Sync) {
    #[cfg(not(target_arch = "wasm32"))]
    items.into_par_iter().for_each(&job);
    #[cfg(target_arch = "wasm32")]
    items.into_iter().for_each(job);
}

/// Frees a large value without waiting for that, where there is another thread.
pub fn drop_aside<T: Send + 'static>(value: T) {
    #[cfg(not(target_arch = "wasm32"))]
    if thread_count() > 1 {
        return rayon::spawn(|| drop(value));
    }
    drop(value);
}
