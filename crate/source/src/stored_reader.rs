//! Reads a stored file as a stream.

use std::{
    io::{self, BufReader, Read, Seek, SeekFrom},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use crate::StoredFile;

/// In a browser, each read is a slow call.
const BYTES_AT_ONCE: usize = 1 << 20;

/// Its clones share their place in the file.
#[derive(Clone)]
pub struct StoredReader {
    file: Arc<dyn StoredFile>,
    place: Arc<AtomicU64>,
}

impl StoredReader {
    pub fn new(file: Arc<dyn StoredFile>) -> Self {
        Self { file, place: Arc::default() }
    }

    pub fn buffered(&self) -> BufReader<Self> {
        BufReader::with_capacity(BYTES_AT_ONCE, self.clone())
    }

    /// Tells how far into the file the place is.
    pub fn fraction(&self) -> f64 {
        self.place.load(Relaxed) as f64 / self.file.size().max(1) as f64
    }
}

impl Read for StoredReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.place.load(Relaxed).min(self.file.size());
        let end = self.file.size().min(start + buffer.len() as u64);
        let offset = |offset: u64| {
            usize::try_from(offset)
                .map_err(|_| io::Error::new(io::ErrorKind::InvalidData, "a browser reads only 4 GiB"))
        };
        let bytes = self.file.read(offset(start)?..offset(end)?)?;
        buffer[..bytes.len()].copy_from_slice(&bytes);
        self.place.store(end, Relaxed);
        Ok(bytes.len())
    }
}

impl Seek for StoredReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let place = match to {
            SeekFrom::Start(place) => Some(place),
            SeekFrom::End(offset) => self.file.size().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.place.load(Relaxed).checked_add_signed(offset),
        };
        self.place.store(place.ok_or(io::ErrorKind::InvalidInput)?, Relaxed);
        Ok(self.place.load(Relaxed))
    }
}
