use std::{
    io::{self, BufRead, BufReader, Read},
    sync::Arc,
};

use flate2::read::MultiGzDecoder;
use glam::DVec3;
use roadlens_geo::{Projection, SystemError};
use roadlens_source::{StoredFile, StoredReader};

use crate::{las::LasPoints, pcd::PcdPoints};

const SNIFFED_BYTES: u64 = 4096;
const LAS_SIGNATURE: &[u8] = b"LASF";
const GZIP: &[u8] = &[0x1f, 0x8b];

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

fn unpacked(file: &Arc<dyn StoredFile>) -> io::Result<Box<dyn BufRead>> {
    let mut input = BufReader::with_capacity(1 << 16, StoredReader::new(file.clone()));
    Ok(match input.fill_buf()?.starts_with(GZIP) {
        true => Box::new(BufReader::new(MultiGzDecoder::new(input))),
        false => Box::new(input),
    })
}

fn start_of(file: &Arc<dyn StoredFile>) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    unpacked(file)?.take(SNIFFED_BYTES).read_to_end(&mut start)?;
    Ok(start)
}

pub fn is_cloud(file: &Arc<dyn StoredFile>) -> bool {
    start_of(file).is_ok_and(|start| start.starts_with(LAS_SIGNATURE) || crate::pcd::recognises(&start))
}

impl CloudReader {
    pub fn open(file: &Arc<dyn StoredFile>) -> Result<Self, CloudError> {
        match start_of(file)?.starts_with(LAS_SIGNATURE) {
            true => LasPoints::open(StoredReader::new(file.clone()).buffered()),
            false => PcdPoints::open(unpacked(file)?),
        }
    }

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
