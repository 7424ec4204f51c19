use std::{io, sync::Arc};

use roadlens_source::{ReadError, StoredFile, decoded, root_name};

/// This much of a file's start tells its format. It has room for a licence before an XML root element.
pub const SNIFFED_BYTES: usize = 16_000;

/// This much of a stored file is read at once. It has room for any usual text before an XML root element.
const START_BYTES: usize = 1 << 16;

#[derive(Clone, Debug)]
pub struct InputFile {
    pub name: String,
    /// These are only the start of a file that is `stored`.
    pub bytes: Vec<u8>,
    pub stored: Option<Arc<dyn StoredFile>>,
}

impl InputFile {
    /// A smaller file is read at once, and is not left where it is stored.
    pub const MIN_BYTES_LEFT: u64 = 8_000_000;

    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), stored: None }
    }

    /// Leaves a file where it is, to be read when it is wanted.
    pub fn left_in(name: impl Into<String>, file: Arc<dyn StoredFile>) -> io::Result<Self> {
        let bytes = file.read(0..file.size().min(START_BYTES as u64) as usize)?;
        Ok(Self { name: name.into(), bytes, stored: Some(file) })
    }

    pub fn size(&self) -> usize {
        self.stored.as_ref().map_or(self.bytes.len(), |file| file.size().try_into().unwrap_or(usize::MAX))
    }

    /// Returns the file with all its bytes in memory.
    pub fn whole(self) -> Result<Self, ReadError> {
        let Some(file) = &self.stored else { return Ok(self) };
        let bytes = file.read(0..self.size())?;
        Ok(Self::new(self.name, bytes))
    }

    /// There is no name where the file does not start as XML.
    pub fn xml_root(&self) -> Option<String> {
        let root_in = |bytes: &[u8]| root_name(&decoded(bytes));
        // The whole file is decoded only where its start has no root.
        self.bytes.get(..SNIFFED_BYTES).and_then(root_in).or_else(|| root_in(&self.bytes))
    }
}

/// Gives a path's last part in lower case, split at its last dot.
pub fn stem_and_extension(path: &str) -> (String, String) {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    (stem.to_owned(), extension.to_owned())
}
