use std::io;

use glam::DVec3;
use roadlens_geo::{Projection, SystemError};

/// Each is a clause for the user.
#[derive(Debug, thiserror::Error)]
pub enum CloudError {
    #[error("its header {0}")]
    Header(String),
    #[error("it is cut short or damaged after {read} of its {stated} points")]
    Cut { read: u64, stated: u64 },
    #[error("its compressed points are cut short or damaged")]
    Compressed,
    #[error("its compressed points unpack to over 1.5 GB; save it as binary, or as tiles")]
    TooLarge,
    #[error("it cannot be read as LAS ({0})")]
    Las(#[from] las::Error),
    #[error("its points are strewn over more than 8,000 km²")]
    TooWide,
    #[error("it has no usable point")]
    Empty,
    #[error(transparent)]
    System(#[from] SystemError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CloudPoint {
    /// The height is in metres, and x and y are in the file's system.
    pub position: DVec3,
    pub intensity: f32,
}

/// What a file says of its x and y.
#[derive(Clone, Debug)]
pub enum CloudSystem {
    Stated(Box<Projection>),
    /// A PCD file says nothing, and is most often in Autoware's frame.
    Ros,
    Unknown,
}

pub(crate) trait PointSource {
    /// Adds up to `count` points, also where it then fails. A row that is no point gives one that is not finite.
    fn read(&mut self, count: usize, into: &mut Vec<CloudPoint>) -> Result<(), CloudError>;
}

pub struct CloudReader {
    pub(crate) source: Box<dyn PointSource>,
    pub system: CloudSystem,
    /// The header states this many points.
    pub count: u64,
    pub(crate) done: u64,
}

impl CloudReader {
    /// Replaces `points` by up to `count` more, and by none at the end. Those before a fault are given with it.
    pub fn read(&mut self, count: usize, points: &mut Vec<CloudPoint>) -> Result<(), CloudError> {
        let count = (self.count - self.done).min(count as u64) as usize;
        points.clear();
        let outcome = if count > 0 { self.source.read(count, points) } else { Ok(()) };
        self.done += points.len() as u64;
        match outcome {
            Ok(()) if points.len() < count => Err(CloudError::Cut { read: self.done, stated: self.count }),
            outcome => outcome,
        }
    }
}
