use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    sync::{Mutex, PoisonError},
    time::SystemTime,
};

use roadlens_source::StoredFile;

/// A regular file that is read piece by piece.
pub struct OnDisk {
    file: Mutex<File>,
    version: (u64, Option<SystemTime>),
}

fn version(file: &File) -> io::Result<(u64, Option<SystemTime>)> {
    file.metadata().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

impl OnDisk {
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self { version: version(&file)?, file: file.into() })
    }
}

impl StoredFile for OnDisk {
    fn size(&self) -> u64 {
        self.version.0
    }

    fn read(&self, range: Range<usize>) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) =
            (self.file.lock().unwrap_or_else(PoisonError::into_inner), Vec::with_capacity(range.len()));
        file.seek(SeekFrom::Start(range.start as u64))?;
        (&*file).take(range.len() as u64).read_to_end(&mut bytes)?;
        let is_same = bytes.len() == range.len() && version(&file)? == self.version;
        if is_same { Ok(bytes) } else { Err(io::Error::other("it has been changed while it was being read")) }
    }
}
