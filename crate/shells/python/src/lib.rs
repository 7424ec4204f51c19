//! The compiled half of the Python package, `roadlens._native`. Internal: not a public interface.

mod call;
mod columns;
mod errors;
mod input;
mod map;
mod matching;
mod words;

use pyo3::prelude::*;

/// Maps are read as fast as in the command. Python's own objects keep their allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    use std::{borrow::Cow, ffi::OsString};

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::map::NativeMap;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| roadlens_cli::main(arguments))
    }

    /// Gives the file of the site whose name starts so.
    #[pyfunction]
    fn site_file(start: &str) -> Option<Cow<'static, [u8]>> {
        roadlens_cli::site::require(start).ok()
    }
}
