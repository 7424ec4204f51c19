//! A stand-in for a file on disk.

use std::{
    io,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use roadlens_source::StoredFile;

#[derive(Default)]
pub struct FakeFile {
    bytes: Vec<u8>,
    longest_read: AtomicUsize,
    is_removed: AtomicBool,
}

impl FakeFile {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Arc<Self> {
        Arc::new(Self { bytes: bytes.into(), ..Self::default() })
    }

    pub fn longest_read(&self) -> usize {
        self.longest_read.load(Relaxed)
    }

    pub fn remove(&self) {
        self.is_removed.store(true, Relaxed);
    }
}

impl StoredFile for FakeFile {
    fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    fn read(&self, range: Range<usize>) -> io::Result<Vec<u8>> {
        self.longest_read.fetch_max(range.len(), Relaxed);
        if self.is_removed.load(Relaxed) { Err(io::Error::other("it is gone")) } else { Ok(self.bytes[range].to_vec()) }
    }
}
