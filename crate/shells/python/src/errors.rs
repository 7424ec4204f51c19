//! Chooses the exception for an error. Its message is the command's.

use std::io;

use pyo3::{exceptions::PyValueError, import_exception, prelude::*};
use roadlens_source::printable;
use roadlens_tracks::TrackError;

import_exception!(roadlens._errors, ReadError);

pub fn exception(error: &anyhow::Error) -> PyErr {
    let message = printable(&format!("{error:#}")).to_string();
    if let Some(roadlens_source::ReadError { place, .. }) = error.downcast_ref() {
        return ReadError::new_err((message, place.map(|at| at.line), place.map(|at| at.column)));
    }
    match error.downcast_ref::<io::Error>() {
        // The kind chooses the subclass of OSError, such as FileNotFoundError.
        Some(cause) => io::Error::new(cause.kind(), message).into(),
        None if error.is::<TrackError>() => ReadError::new_err(message),
        None => PyValueError::new_err(message),
    }
}
