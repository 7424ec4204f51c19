use std::{io, ops::RangeInclusive};

/// Each message is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum SensorError {
    #[error("{name} must be from {} to {}, not {value}", .range.start(), .range.end())]
    OutOfRange { name: &'static str, range: RangeInclusive<f64>, value: f64 },
    #[error("the frames are over 1 GiB; take fewer or smaller ones")]
    TooManyFrames,
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Zip(#[from] zip::result::ZipError),
    #[error(transparent)]
    Writing(#[from] io::Error),
}
