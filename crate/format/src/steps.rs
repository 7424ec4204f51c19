use futures_lite::future::yield_now;
use roadlens_source::{Findings, parallel};

/// Runs a job on each item: side by side where there are threads, and otherwise as the steps of a [`crate::Task`].
pub async fn in_steps<T: Sync, R: Send>(
    items: &[T],
    findings: &Findings,
    job: impl Fn(&T, &Findings) -> R + Sync,
) -> Vec<R> {
    let mut results = Vec::with_capacity(items.len());
    for step in items.chunks(if parallel::thread_count() > 1 { items.len().max(1) } else { 1 }) {
        results.extend(findings.in_parallel(step, &job));
        yield_now().await;
    }
    results
}
