//! Runs a job without the GIL, and passes its warnings and its error on to Python.

use std::{
    cell::RefCell,
    ffi::CString,
    process,
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::Result;
use pyo3::{exceptions::PyOSError, import_exception, prelude::*};
use rayon::{ThreadPool, ThreadPoolBuilder};
use roadlens_source::printable;

use crate::errors::exception;

import_exception!(roadlens._errors, MapWarning);

/// A job gets the stack that it has on the command's main thread.
const STACK_BYTES: usize = 8 << 20;
/// A warning points past the package's own method, at its caller.
const CALLER: i32 = 2;

/// Each pool comes with the process that has its threads. Only a holder of the GIL takes this lock, so no fork falls
/// within it.
fn idle_pools(_: Python) -> MutexGuard<'static, Vec<(u32, ThreadPool)>> {
    static POOLS: Mutex<Vec<(u32, ThreadPool)>> = Mutex::new(Vec::new());
    POOLS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Each call has a pool to itself. Rayon's global pool would have no threads after a fork, and a thread that builds a
/// map's index could steal another call's job that waits for that index.
fn take_pool(py: Python) -> PyResult<ThreadPool> {
    while let Some((owner, pool)) = idle_pools(py).pop() {
        if owner == process::id() {
            return Ok(pool);
        }
        // Dropping it would take locks that the parent's threads may have held.
        std::mem::forget(pool);
    }
    ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().map_err(|error| PyOSError::new_err(error.to_string()))
}

/// The job gets a function for its warnings.
pub fn call<T: Send>(py: Python, job: impl FnOnce(&dyn Fn(&str)) -> Result<T> + Send) -> PyResult<T> {
    let pool = take_pool(py)?;
    let (outcome, warnings) = py.detach(|| {
        pool.install(|| {
            let warnings = RefCell::new(Vec::new());
            (job(&|warning| warnings.borrow_mut().push(printable(warning).to_string())), warnings.into_inner())
        })
    });
    idle_pools(py).push((process::id(), pool));
    for warning in warnings {
        PyErr::warn(py, &py.get_type::<MapWarning>(), &CString::new(warning)?, CALLER)?;
    }
    outcome.map_err(|error| exception(&error))
}
